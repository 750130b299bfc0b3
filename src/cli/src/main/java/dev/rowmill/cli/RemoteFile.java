package dev.rowmill.cli;

import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Map;

/**
 * A file on a Beam file system that is written under a hidden name, and renamed when it is whole.
 */
final class RemoteFile implements Destination {
  private final Storage folder;
  private final String name;
  private final String draft = Destination.draftName();
  private final WritableByteChannel channel;

  RemoteFile(Location location) throws IOException {
    int slash = location.text().lastIndexOf('/');
    String parent = location.text().substring(0, slash);
    name = location.text().substring(slash + 1);
    // Checks the file's name as well.
    if (parent.endsWith(":/") || !Storage.at(location).list("").isEmpty()) {
      throw Destination.isFolder(location.text());
    }
    folder = Storage.at(new Location(parent + "/"));
    channel = folder.create(draft);
  }

  @Override
  public WritableByteChannel channel() {
    return channel;
  }

  @Override
  public void finish() throws IOException {
    channel.close();
    folder.rename(Map.of(draft, name));
    // An empty folder cannot be told from a file until Hadoop moves the draft into it.
    if (!folder.list(name).isEmpty()) {
      folder.delete(List.of(name + "/" + draft));
      throw Destination.isFolder(folder + "/" + name);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      folder.delete(List.of(draft));
    }
  }
}
