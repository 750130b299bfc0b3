package dev.rowmill.internal.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * A new local file that is on the disk once it is closed. Another thread forces what was written so
 * far while more is being made, so closing waits only for the rest.
 */
final class DurableFile implements WritableByteChannel {
  private static final long FORCED_AT_A_TIME = 32 << 20;

  private final FileChannel file;
  private long unforced;
  private CompletableFuture<Void> forcing = CompletableFuture.completedFuture(null);

  public DurableFile(Path path) throws IOException {
    file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /** Forces a folder's entries to the disk: which files it has, and under which names. */
  public static void forceFolder(Path folder) throws IOException {
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (AccessDeniedException cannotBeOpened) {
      // As on Windows, which has no way to force a folder.
    } catch (IOException e) {
      // Nor have some network file systems.
      if (!"Invalid argument".equals(e.getMessage())) {
        throw e;
      }
    }
  }

  /** Makes a folder and its parents, such that a power cut loses none. */
  public static void createFolders(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      createFolders(parent);
      Files.createDirectories(folder);
      forceFolder(parent);
    }
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int written = file.write(bytes);
    unforced += written;
    if (unforced >= FORCED_AT_A_TIME && forcing.isDone()) {
      awaitForcing();
      unforced = 0;
      forcing = CompletableFuture.runAsync(this::force, DurableFile::inBackground);
    }
    return written;
  }

  @Override
  public boolean isOpen() {
    return file.isOpen();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      if (file.isOpen()) {
        awaitForcing();
        file.force(true);
      }
    }
  }

  /** Closes a file that is to be deleted, without waiting for the disk. */
  public void abandon() throws IOException {
    file.close();
  }

  /** The system reports a failure to write back only once, so none may be dropped. */
  private void awaitForcing() throws IOException {
    try {
      forcing.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UncheckedIOException failed
          ? requireNonNull(failed.getCause())
          : new IOException(e);
    }
  }

  private void force() {
    try {
      file.force(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "force");
    thread.setDaemon(true);
    thread.start();
  }
}
