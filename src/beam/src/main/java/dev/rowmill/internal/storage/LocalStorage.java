package dev.rowmill.internal.storage;

import dev.rowmill.internal.input.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A local folder. Beam's own local file system writes 8 KB at a time, and reads names as globs. */
final class LocalStorage implements Storage {
  private static final long serialVersionUID = 1;

  private final Location root;

  LocalStorage(Location root) {
    this.root = root;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(resolve(folder))) {
      for (Path path : paths) {
        try {
          BasicFileAttributes file =
              Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
          entries.add(new Entry(path.getFileName().toString(), file.isDirectory(), file.size()));
        } catch (NoSuchFileException movedMeanwhile) {
          // A running job has moved it.
        }
      }
    } catch (NoSuchFileException e) {
      return List.of();
    }
    return entries;
  }

  @Override
  public boolean exists(String file) {
    return Files.exists(resolve(file));
  }

  @Override
  public void createFolder(String folder) throws IOException {
    DurableFile.createFolders(resolve(folder));
  }

  @Override
  public WritableByteChannel create(String file) throws IOException {
    return new DurableFile(resolve(file));
  }

  @Override
  public void force(String folder) throws IOException {
    DurableFile.forceFolder(resolve(folder));
  }

  @Override
  public ReadableByteChannel openChannel(String file) throws IOException {
    return FileChannel.open(resolve(file));
  }

  @Override
  public void rename(Map<String, String> newNames) throws IOException {
    for (Map.Entry<String, String> move : newNames.entrySet()) {
      Files.move(resolve(move.getKey()), resolve(move.getValue()), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void delete(List<String> files) throws IOException {
    for (String file : files) {
      Files.deleteIfExists(resolve(file));
    }
  }

  @Override
  public boolean deleteIfEmpty(String folder) throws IOException {
    try {
      Files.deleteIfExists(resolve(folder));
      return true;
    } catch (DirectoryNotEmptyException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    return root.text();
  }

  private Path resolve(String name) {
    return root.localPath().resolve(name);
  }
}
