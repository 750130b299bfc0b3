package dev.rowmill.internal.folder;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.ObjectStore;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * One run's own folder, and the steps by which the run adds to the output or takes from it. A later
 * run cuts it off by deleting the folder, and by aborting its uploads.
 */
abstract sealed class Workspace permits RenamingWorkspace, UploadingWorkspace {
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** One try at a task. */
  interface Attempt {
    /** Starts the task's next file. */
    WritableByteChannel create(String target) throws IOException;

    /** Waits until the files are stored. They are in the order in which they were created. */
    void await() throws IOException;

    /** Makes the task count as finished. */
    void stage(List<DataFile> files) throws IOException;

    /** Gives the files up, where deleting the run's folder does not do that. */
    void cancel() throws IOException;
  }

  /** What a run must have seen before it first lists the folder, in order to claim it. */
  interface Claim {
    /** Says whether no other run was quicker. */
    boolean take() throws IOException;
  }

  /** Finds the staged files to keep, which only an object store asks for. */
  interface Kept {
    Collection<List<StagedFile>> tasks() throws IOException;
  }

  private final Storage storage;
  private final String folder;

  Workspace(Storage storage, String folder) {
    this.storage = storage;
    this.folder = folder;
  }

  static Workspace of(Storage storage, String folder) {
    return storage instanceof ObjectStore store
        ? new UploadingWorkspace(store, folder)
        : new RenamingWorkspace(storage, folder);
  }

  abstract Claim prepareClaim() throws IOException;

  /** {@code isPartitioned} says that the plan does not tell the names of the task's files. */
  abstract Attempt attempt(String planId, int task, boolean isPartitioned);

  /** Tells whether a file of a receipt is still where that says. */
  abstract Predicate<StagedFile> stillStaged(StagedFiles staging) throws IOException;

  /** Makes a file appear whole or not at all, also after a power cut. */
  abstract void publish(String target, Content content) throws IOException;

  /** Takes files out of the output. */
  abstract void retire(List<String> files) throws IOException;

  /** Puts staged files under their names, for good. */
  abstract void moveIn(List<StagedFile> files) throws IOException;

  /** Writes {@code _SUCCESS}, which only a run that still holds its claim can do. */
  abstract void succeed() throws IOException;

  /** Gives up all that any run has staged outside {@code _temporary}, but for some files. */
  abstract void dropStagedExcept(Kept kept) throws IOException;

  final Storage storage() {
    return storage;
  }

  final String folder() {
    return folder;
  }

  final String file(String name) {
    return folder + "/" + name;
  }

  final boolean isClaimed() throws IOException {
    return storage.exists(file(FolderNames.CLAIM));
  }

  final void publish(String target, byte[] content) throws IOException {
    publish(target, out -> out.write(content));
  }

  final void writeClaim() throws IOException {
    storage.createFolder(folder);
    if (!isClaimed()) {
      storage.create(file(FolderNames.CLAIM)).close();
    }
  }

  /**
   * HDFS and object stores make missing folders again, so there the loss of this one would stop
   * nothing.
   */
  final void checkClaim() throws IOException {
    if (!isClaimed()) {
      throw new ClaimLostException(storage);
    }
  }

  /** Withdraws the claim, and then deletes the rest. */
  void delete() throws IOException {
    storage.delete(List.of(file(FolderNames.CLAIM)));
    deleteFolder(folder);
  }

  /** Deletes a folder of {@code _temporary}, and any file that a last attempt adds meanwhile. */
  final void deleteFolder(String doomed) throws IOException {
    do {
      storage.delete(
          storage.list(doomed).stream().map(entry -> doomed + "/" + entry.name()).toList());
    } while (!storage.deleteIfEmpty(doomed));
  }
}
