package dev.rowmill.internal.folder;

import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A real folder whose user is stopped before its nth change, to die or to let another run by. It
 * forces nothing to disk, since tests write thousands.
 */
final class InterruptedStorage implements Storage {
  private static final long serialVersionUID = 1;

  /** Stands for kill -9: nothing catches it. */
  static final class Killed extends Error {
    private static final long serialVersionUID = 1;
  }

  interface Interruption {
    void happen() throws IOException;
  }

  private final Storage real;
  private final transient Interruption interruption;
  private int changesLeft;

  InterruptedStorage(Storage real, int changes, Interruption interruption) {
    this.real = real;
    this.interruption = interruption;
    changesLeft = changes;
  }

  /** One that is never stopped. */
  InterruptedStorage(Storage real) {
    this(real, Integer.MAX_VALUE, () -> {});
  }

  boolean wasInterrupted() {
    return changesLeft < 0;
  }

  private Storage change() throws IOException {
    if (changesLeft-- == 0) {
      interruption.happen();
    }
    return real;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    return real.list(folder);
  }

  @Override
  public boolean exists(String file) throws IOException {
    return real.exists(file);
  }

  @Override
  public ReadableByteChannel openChannel(String file, long offset) throws IOException {
    return real.openChannel(file, offset);
  }

  @Override
  public Optional<Status> status() throws IOException {
    return real.status();
  }

  @Override
  public Draft draft() throws IOException {
    return change().draft();
  }

  @Override
  public void createFolder(String folder) throws IOException {
    Files.createDirectories(Path.of(change().toString(), folder));
  }

  @Override
  public WritableByteChannel create(String file) throws IOException {
    return FileChannel.open(
        Path.of(change().toString(), file),
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.WRITE);
  }

  @Override
  public String toString() {
    return real.toString();
  }

  @Override
  public void rename(Map<String, String> newNames) throws IOException {
    for (Map.Entry<String, String> move : newNames.entrySet()) {
      change().rename(Map.ofEntries(move));
    }
  }

  @Override
  public void delete(List<String> files) throws IOException {
    for (String file : files) {
      change().delete(List.of(file));
    }
  }

  @Override
  public boolean deleteIfEmpty(String folder) throws IOException {
    return change().deleteIfEmpty(folder);
  }
}
