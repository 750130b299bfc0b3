package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.order.Partitions;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The end of a run: puts the staged parts in the place of any earlier output. Safe to repeat. */
final class Commit {
  private final Workspace workspace;
  private final Storage storage;
  private final Plan plan;
  private final String planId;
  private final TableCommit tables;
  private final FolderCommitter.@Nullable Repair repair;

  Commit(TableCommit tables, String planId, FolderCommitter.@Nullable Repair repair) {
    workspace = tables.workspace();
    this.planId = planId;
    this.tables = tables;
    this.repair = repair;
    plan = tables.plan();
    storage = workspace.storage();
  }

  /**
   * {@code staged} are the files that this run's tasks returned, and {@code schemas} those to put
   * beside them.
   */
  Totals run(List<DataFile> staged, Map<String, byte[]> schemas) throws IOException {
    FolderListing listing = new FolderListing(storage);
    List<List<StagedFile>> finished = finishedTasks(listing);
    List<List<DataFile>> tasks =
        finished.stream().map(files -> files.stream().map(StagedFile::data).toList()).toList();
    Manifest manifest = Manifest.of(plan, tasks, describe(schemas));
    List<StagedFile> moves =
        finished.stream().flatMap(List::stream).filter(file -> !file.isInPlace()).toList();
    check(listing, manifest, staged, moves);
    if (repair != null || !(moves.isEmpty() && listing.isWhole(planId) && tables.areInCatalog())) {
      swap(listing, manifest, moves, schemas);
    }
    workspace.dropStagedExcept(List::of);
    cleanUp();
    return Totals.of(manifest.parts());
  }

  void cleanUp() throws IOException {
    workspace.deleteFolder(FolderNames.planFolder(planId));
    workspace.delete();
    storage.deleteIfEmpty(FolderNames.TEMPORARY);
  }

  /**
   * Retires files of an output, first those by which readers find its tables, and deletes the
   * folders that this empties.
   */
  static void takeOut(Workspace workspace, Manifest owner, Collection<String> files)
      throws IOException {
    Map<Boolean, List<String>> byEntry =
        files.stream()
            .collect(
                Collectors.partitioningBy(file ->
                    owner
                        .plan()
                        .format()
                        .tableType()
                        .filter(type -> type.isEntryFile(FolderNames.nameOf(file)))
                        .isPresent()));
    if (owner.plan().format().tableType().isPresent()) {
      workspace.retire(byEntry.getOrDefault(true, List.of()));
    }
    workspace.retire(byEntry.getOrDefault(false, List.of()));
    NavigableSet<String> folders =
        FolderNames.foldersOf(owner.files().map(DataFile::path).toList());
    folders.addAll(owner.plan().metadataFolders());
    owner.plan().folders().forEach(folders::remove);
    workspace.storage().deleteEmptyFolders(List.copyOf(folders.descendingSet()));
  }

  private List<List<StagedFile>> finishedTasks(FolderListing listing) throws IOException {
    Map<Integer, List<StagedFile>> finished =
        new FinishedTasks(workspace, listing, plan, planId).find();
    List<List<StagedFile>> tasks = new ArrayList<>();
    for (String name : plan.partNames()) {
      List<StagedFile> files = finished.get(tasks.size());
      if (files == null) {
        throw new IOException(
            (plan.partitionDepth(plan.tableOf(tasks.size())) > 0 ? "a file of a partition" : name)
                + " was written, but is now missing or of another length");
      }
      tasks.add(files);
    }
    return tasks;
  }

  private void check(
      FolderListing listing, Manifest manifest, List<DataFile> staged, List<StagedFile> moves)
      throws IOException {
    if (!new HashSet<>(manifest.parts()).containsAll(staged)) {
      throw new IOException(
          "two attempts at a part gave different bytes; check that all workers have the same Rowmill");
    }
    if (repair != null
        && !manifest.tasks().equals(requireNonNull(listing.owner()).tasks())
        && !ValueChanges.hasOlderEncoding(plan)) {
      throw new IOException(
          "a part came out with other bytes than the manifest records; " + repair.doubt());
    }
    if (listing.foreignCommit().isPresent()) {
      throw new IOException(TableCommit.refusal(listing.foreignCommit().get()));
    }
    List<String> files =
        Stream.concat(moves.stream().map(StagedFile::data), manifest.schemas().stream())
            .map(DataFile::path)
            .toList();
    for (String name :
        Stream.of(files, FolderNames.foldersOf(files), plan.folders(), plan.metadataFolders())
            .flatMap(Collection::stream)
            .toList()) {
      if (listing.strangers().contains(name) || listing.strangers().contains(name + "/")) {
        throw new IOException("something else has written a file named " + name + " meanwhile");
      }
    }
    for (int i = 0; i < plan.layout().tables().size(); i++) {
      Partitions.checkCount(
          plan.layout().tables().get(i).name(),
          plan.filesOf(i, manifest.tasks()).stream()
              .map(file -> FolderNames.folderOf(file.path()))
              .distinct()
              .count());
    }
  }

  private void swap(
      FolderListing listing, Manifest staged, List<StagedFile> moves, Map<String, byte[]> schemas)
      throws IOException {
    Manifest old = listing.owner();
    boolean keepsMetadata =
        old != null && keepsMetadata(listing, old, staged) && tables.areInCatalog();
    if (!keepsMetadata) {
      tables.checkReplaceable(listing);
    }
    Manifest manifest =
        old != null && (keepsMetadata || repairsNoEntry(old, staged)) ? old : staged;
    String stagedManifest = FolderNames.planFile(planId, FolderNames.STAGED_MANIFEST);
    if (!storage.exists(stagedManifest)) {
      workspace.publish(stagedManifest, manifest.text().getBytes(UTF_8));
    }
    if (!keepsMetadata) {
      tables.dropFromCatalog();
    }
    retireOutput(listing, manifest, moves, keepsMetadata);
    // The parts must be on the disk under their names before the manifest is, and that before
    // _SUCCESS.
    place(moves, schemas);
    if (plan.format().tableType().isPresent() && !keepsMetadata) {
      manifest = Manifest.of(plan, manifest.tasks(), tables.create(manifest.tasks()));
    }
    workspace.publish(FolderNames.MANIFEST, manifest.text().getBytes(UTF_8));
    workspace.succeed();
  }

  /** Such a repair leaves the manifest as it is, in whichever version. */
  private boolean repairsNoEntry(Manifest old, Manifest staged) {
    return repair != null
        && old.tasks().equals(staged.tasks())
        && old.schemas().equals(staged.schemas());
  }

  /**
   * Takes out what the new manifest does not keep of the earlier output: _SUCCESS first, and its
   * manifest last.
   */
  private void retireOutput(
      FolderListing listing, Manifest manifest, List<StagedFile> moves, boolean keepsMetadata)
      throws IOException {
    workspace.retire(listing.isWhole() ? List.of(FolderNames.SUCCESS) : List.of());
    Manifest old = listing.owner();
    if (old != null) {
      Set<String> replaced = new TreeSet<>(listing.placedFiles());
      manifest.parts().stream().map(DataFile::path).forEach(replaced::remove);
      replaced.removeIf(plan.metadata((type, name) -> keepsMetadata));
      moves.stream()
          .map(file -> file.data().path())
          .filter(path -> listing.lengthOf(path) != null)
          .forEach(replaced::add);
      takeOut(workspace, old, replaced);
    }
    workspace.retire(listing.published() != null ? List.of(FolderNames.MANIFEST) : List.of());
  }

  private void place(List<StagedFile> moves, Map<String, byte[]> schemas) throws IOException {
    for (String folder :
        Stream.concat(plan.folders().stream(), plan.metadataFolders().stream()).toList()) {
      storage.createFolder(folder);
    }
    workspace.moveIn(moves);
    for (Map.Entry<String, byte[]> schema : schemas.entrySet()) {
      workspace.publish(schema.getKey(), schema.getValue());
    }
  }

  /**
   * A table whose parts are only made again stays the same table, for its readers and its catalog.
   */
  private boolean keepsMetadata(FolderListing listing, Manifest old, Manifest staged) {
    StagedFiles staging = listing.stagings().get(planId);
    return plan.format().tableType().isPresent()
        && !old.schemas().isEmpty()
        && old.plan().id().equals(planId)
        && old.tasks().equals(staged.tasks())
        && old.schemas().stream().allMatch(listing::isInPlace)
        && (repair == null || !repair.hasDamagedSchemas())
        && (staging == null || !staging.isAfresh());
  }

  private static List<DataFile> describe(Map<String, byte[]> files) {
    return files.entrySet().stream()
        .map(file -> DataFile.of(file.getKey(), file.getValue()))
        .toList();
  }
}
