package dev.rowmill.internal.folder;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.TableType;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an output folder held when it was listed. */
final class FolderListing {
  private final Map<String, Long> files = new TreeMap<>();
  private final Set<String> strangers = new TreeSet<>();
  private final Map<String, String> planOfRunFolder = new HashMap<>();
  private final Map<String, StagedFiles> stagings = new TreeMap<>();
  private final @Nullable Manifest published;

  FolderListing(Storage storage) throws IOException {
    List<Storage.Entry> entries = storage.list("");
    if (entries.stream().anyMatch(FolderListing::isTemporary)) {
      listTemporary(storage);
    }
    boolean hasManifest =
        entries.stream()
            .anyMatch(entry -> entry.name().equals(FolderNames.MANIFEST) && !entry.isFolder());
    published = hasManifest ? Manifest.read(storage, FolderNames.MANIFEST) : null;
    List<Manifest> manifests =
        Stream.concat(Stream.ofNullable(published), stagedManifests()).toList();
    List<Plan> plans = manifests.stream().map(Manifest::plan).toList();
    Set<String> tableFolders =
        plans.stream().flatMap(plan -> plan.folders().stream()).collect(Collectors.toSet());
    boolean isNested = plans.stream().anyMatch(Plan::isNested);
    for (Storage.Entry entry : isNested ? storage.walk("") : entries) {
      if (tableFolders.contains(entry.name()) && entry.mayBeFolder()) {
        storage.list(entry.name()).forEach(inner -> add(entry.name() + "/", inner));
      } else if (!isTemporary(entry) && !entry.name().startsWith(FolderNames.TEMPORARY + "/")) {
        add("", entry);
      }
    }
    Set<String> unknown = new HashSet<>(files.keySet());
    if (isNested) {
      // Hadoop lists an empty folder as an empty file.
      Set<String> folders =
          FolderNames.foldersOf(
              manifests.stream().flatMap(Manifest::files).map(DataFile::path).toList());
      plans.forEach(plan -> folders.addAll(plan.metadataFolders()));
      unknown.removeIf(name -> folders.contains(name) && Objects.equals(files.get(name), 0L));
    }
    placedFiles().forEach(unknown::remove);
    if (published != null) {
      unknown.removeAll(Set.of(FolderNames.MANIFEST, FolderNames.SUCCESS));
    }
    strangers.addAll(unknown);
  }

  private static boolean isTemporary(Storage.Entry entry) {
    return entry.name().equals(FolderNames.TEMPORARY) && entry.mayBeFolder();
  }

  private void add(String folder, Storage.Entry entry) {
    if (entry.isFolder()) {
      strangers.add(folder + entry.name() + "/");
    } else {
      files.put(folder + entry.name(), entry.bytes());
    }
  }

  private Stream<Manifest> stagedManifests() {
    return stagings.values().stream().flatMap(staging -> Stream.ofNullable(staging.manifest()));
  }

  /** What Rowmill did not write, in name order. */
  Set<String> strangers() {
    return strangers;
  }

  Set<String> runFolders() {
    return planOfRunFolder.keySet();
  }

  /** What each plan has staged, by its id. */
  Map<String, StagedFiles> stagings() {
    return stagings;
  }

  /** The folder's {@code _manifest.json}. */
  @Nullable Manifest published() {
    return published;
  }

  boolean isWhole() {
    return published != null && files.containsKey(FolderNames.SUCCESS);
  }

  /** Whether this plan's output is committed, and every part of it is there at its length. */
  boolean isWhole(String planId) {
    return published != null
        && isWhole()
        && published.plan().id().equals(planId)
        && published.files().allMatch(this::isInPlace);
  }

  @Nullable Long lengthOf(String file) {
    return files.get(file);
  }

  boolean isInPlace(DataFile data) {
    return Objects.equals(files.get(data.path()), data.bytes());
  }

  /** The ids of the plans that were started here and not finished. */
  Set<String> unfinishedPlans() {
    Set<String> ids = new TreeSet<>(stagings.keySet());
    ids.addAll(planOfRunFolder.values());
    if (published != null && isWhole()) {
      ids.remove(published.plan().id());
    }
    return ids;
  }

  /** Rowmill's parts, schemas and tables' metadata that lie under their final names. */
  List<String> placedFiles() {
    Manifest owner = owner();
    if (owner == null) {
      return List.of();
    }
    // A table's metadata is made from its parts in place, so the staged manifest cannot list it.
    Stream<String> metadata =
        published == null
            ? files.keySet().stream().filter(owner.plan().ownMetadata())
            : Stream.empty();
    return Stream.of(
            owner.files().map(DataFile::path).filter(files::containsKey),
            metadata,
            catalogFiles().stream())
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  /** What a catalog wrote when Rowmill created the tables in it. */
  List<String> catalogFiles() {
    Manifest owner = owner();
    return owner == null
        ? List.of()
        : files.keySet().stream()
            .filter(owner.plan().metadata(TableType::isCatalogFile))
            .sorted(Comparator.reverseOrder())
            .toList();
  }

  /** A file which shows that another program has committed to one of the output's tables. */
  Optional<String> foreignCommit() {
    return Optional.ofNullable(owner())
        .flatMap(manifest -> {
          return strangers.stream()
              .filter(manifest.plan().metadata((type, name) -> !name.startsWith(".")))
              .findFirst();
        });
  }

  /**
   * The manifest that the parts in place belong to. A commit removes the old manifest after the old
   * parts and before it moves new ones in, and a run discards other plans before it stages its own.
   */
  @Nullable Manifest owner() {
    return published != null ? published : stagedManifests().findFirst().orElse(null);
  }

  private void listTemporary(Storage storage) throws IOException {
    for (Storage.Entry entry : storage.list(FolderNames.TEMPORARY)) {
      String path = FolderNames.TEMPORARY + "/" + entry.name();
      Matcher name = FolderNames.WORK_FOLDER.matcher(entry.name());
      if (path.equals(FolderNames.LOCK)) {
        continue;
      }
      if (!entry.mayBeFolder() || !name.matches()) {
        strangers.add(path);
      } else if (name.group(1) != null) {
        stagings.put(name.group(1), StagedFiles.read(storage, name.group(1)));
      } else {
        planOfRunFolder.put(path, name.group(2));
      }
    }
  }
}
