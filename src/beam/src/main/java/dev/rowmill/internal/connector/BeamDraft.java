package dev.rowmill.internal.connector;

import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Map;

/**
 * A file on a Beam file system that is written under a hidden name, and renamed when it is whole.
 */
final class BeamDraft implements Draft {
  private final Storage folder;
  private final String name;
  private final String draft = Draft.hiddenName();
  private final WritableByteChannel channel;

  BeamDraft(Location location) throws IOException {
    int slash = location.text().lastIndexOf('/');
    String parent = location.text().substring(0, slash);
    name = location.text().substring(slash + 1);

    if (parent.endsWith(":/") || !Storage.at(location).list("").isEmpty()) {
      throw Draft.isFolder(location.text());
    }
    folder = Storage.at(new Location(parent + "/"));
    channel = folder.create(draft);
  }

  @Override
  public WritableByteChannel channel() {
    return channel;
  }

  @Override
  public void publish() throws IOException {
    channel.close();
    folder.rename(Map.of(draft, name));
    // An empty folder cannot be told from a file until Hadoop moves the draft into it.
    if (!folder.list(name).isEmpty()) {
      folder.delete(List.of(name + "/" + draft));
      throw Draft.isFolder(folder + "/" + name);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      folder.delete(List.of(draft));
    }
  }
}
