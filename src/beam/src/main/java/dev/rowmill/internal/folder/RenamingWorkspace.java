package dev.rowmill.internal.folder;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The steps on a file system that renames: all goes out of the run's folder, or into it. */
final class RenamingWorkspace extends Workspace {
  RenamingWorkspace(Storage storage, String folder) {
    super(storage, folder);
  }

  @Override
  Claim prepareClaim() {
    return () -> {
      writeClaim();
      return true;
    };
  }

  @Override
  Attempt attempt(String planId, int task, boolean isPartitioned) {
    return new Drafts(planId, task, isPartitioned);
  }

  @Override
  Predicate<StagedFile> stillStaged(StagedFiles staging) {
    return file -> Objects.equals(staging.lengths().get(file.source()), file.data().bytes());
  }

  @Override
  void publish(String target, Content content) throws IOException {
    checkClaim();
    String draft = file("draft." + FolderNames.uniqueId());
    try (OutputStream out = Channels.newOutputStream(storage().create(draft))) {
      content.writeTo(out);
    }
    storage().rename(Map.of(draft, target));
    storage().force(FolderNames.folderOf(target));
  }

  /** They are deleted with the run's folder. */
  @Override
  void retire(List<String> files) throws IOException {
    checkClaim();
    String prefix = "old." + FolderNames.uniqueId() + ".";
    Map<String, String> moves = new LinkedHashMap<>();
    files.forEach(name -> moves.put(name, file(prefix + moves.size())));
    storage().rename(moves);
    forceFoldersOf(files);
  }

  @Override
  void moveIn(List<StagedFile> files) throws IOException {
    Map<String, String> moves = new LinkedHashMap<>();
    files.forEach(file -> moves.put(file.source(), file.data().path()));
    createFolders(FolderNames.foldersOf(moves.values()));
    storage().rename(moves);
    forceFoldersOf(moves.values());
  }

  @Override
  void succeed() throws IOException {
    storage().rename(Map.of(file(FolderNames.CLAIM), FolderNames.SUCCESS));
    storage().force("");
  }

  @Override
  void dropStagedExcept(Kept kept) {}

  /**
   * Two partitions must not end up in one folder, where the file of one would replace the other's.
   */
  private void createFolders(Set<String> folders) throws IOException {
    Map<String, String> byLowerCase = new HashMap<>();
    for (String folder : folders) {
      String twin =
          byLowerCase.put(
              Normalizer.normalize(folder, Normalizer.Form.NFD).toLowerCase(Locale.ROOT), folder);
      if (twin != null && isSameFolder(twin, folder)) {
        throw new IOException(
            "this file system takes "
                + twin
                + " and "
                + folder
                + " for one folder; write to another");
      }
      storage().createFolder(folder);
    }
  }

  private boolean isSameFolder(String existing, String other) throws IOException {
    return storage().exists(other)
        && storage().list(FolderNames.folderOf(existing)).stream()
            .noneMatch(entry -> entry.name().equals(FolderNames.nameOf(other)));
  }

  private void forceFoldersOf(Collection<String> files) throws IOException {
    for (String folder : files.stream().map(FolderNames::folderOf).distinct().toList()) {
      storage().force(folder);
    }
  }

  /**
   * Files under names of their own, which are renamed into the plan's folder once they are whole.
   */
  private final class Drafts implements Attempt {
    private final String planId;
    private final int task;
    private final boolean isPartitioned;
    private final String id = FolderNames.uniqueId();
    private final List<String> drafts = new ArrayList<>();

    Drafts(String planId, int task, boolean isPartitioned) {
      this.planId = planId;
      this.task = task;
      this.isPartitioned = isPartitioned;
    }

    @Override
    public WritableByteChannel create(String target) throws IOException {
      drafts.add(file("part-" + task + "." + id + (isPartitioned ? "." + drafts.size() : "")));
      return storage().create(drafts.get(drafts.size() - 1));
    }

    @Override
    public void await() {}

    @Override
    public void stage(List<DataFile> files) throws IOException {
      Map<String, String> moves = new LinkedHashMap<>();
      List<StagedFile> staged = new ArrayList<>();
      for (int i = 0; i < files.size(); i++) {
        String name =
            isPartitioned
                ? "file-" + task + "." + id + "." + i
                : StagedFiles.nameOf(task, files.get(i), id);
        staged.add(new StagedFile(files.get(i), FolderNames.planFile(planId, name)));
        moves.put(drafts.get(i), FolderNames.planFile(planId, name));
      }
      storage().rename(moves);
      if (isPartitioned) {
        StagedFiles.writeReceipt(storage(), planId, task, staged);
      }
    }

    @Override
    public void cancel() {}
  }
}
