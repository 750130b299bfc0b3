package dev.rowmill.internal.folder;

import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One run's own folder. Whatever the run adds to the output or takes from it is renamed out of or
 * into this folder, so a later run can cut it off by deleting the folder.
 */
final class Workspace {
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Storage storage;
  private final String folder;

  Workspace(Storage storage, String folder) {
    this.storage = storage;
    this.folder = folder;
  }

  Storage storage() {
    return storage;
  }

  String folder() {
    return folder;
  }

  String file(String name) {
    return folder + "/" + name;
  }

  void claim() throws IOException {
    storage.createFolder(folder);
    if (!isClaimed()) {
      storage.create(file(FolderNames.CLAIM)).close();
    }
  }

  boolean isClaimed() throws IOException {
    return storage.exists(file(FolderNames.CLAIM));
  }

  /** Makes a file appear whole or not at all, also after a power cut. */
  void publish(String target, byte[] content) throws IOException {
    publish(target, out -> out.write(content));
  }

  void publish(String target, Content content) throws IOException {
    checkClaim();
    String draft = file("draft." + FolderNames.uniqueId());
    try (OutputStream out = Channels.newOutputStream(storage.create(draft))) {
      content.writeTo(out);
    }
    storage.rename(Map.of(draft, target));
    storage.force(folderOf(target));
  }

  /** Takes files out of the output. They are deleted with this folder. */
  void retire(List<String> files) throws IOException {
    checkClaim();
    String suffix = "." + FolderNames.uniqueId();
    storage.rename(
        files.stream()
            .collect(
                Collectors.toMap(
                    name -> name, name -> file("old." + name.replace('/', '.') + suffix))));
    for (String emptied : files.stream().map(Workspace::folderOf).distinct().toList()) {
      storage.force(emptied);
    }
  }

  private static String folderOf(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
  }

  /** HDFS makes missing folders again, so there the loss of this one would stop nothing. */
  private void checkClaim() throws IOException {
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
  void deleteFolder(String doomed) throws IOException {
    do {
      storage.delete(
          storage.list(doomed).stream().map(entry -> doomed + "/" + entry.name()).toList());
    } while (!storage.deleteIfEmpty(doomed));
  }
}
