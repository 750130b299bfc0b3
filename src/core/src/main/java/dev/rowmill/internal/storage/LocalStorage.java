package dev.rowmill.internal.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.net.URI;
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
import java.util.Optional;

/**
 * The files of this machine. Beam's own local file system writes 8 KB at a time, and reads names as
 * globs.
 */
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
          entries.add(new Entry(nameOf(path), file.isDirectory(), file.size()));
        } catch (NoSuchFileException movedMeanwhile) {
          // A running job has moved it.
        }
      }
    } catch (NoSuchFileException e) {
      return List.of();
    }
    return List.copyOf(entries);
  }

  @Override
  public Optional<Status> status() throws IOException {
    if (!Files.exists(root.localPath(), LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    BasicFileAttributes file = Files.readAttributes(root.localPath(), BasicFileAttributes.class);
    if (file.isOther()) {
      throw new BadRequestException(
          root + " is a pipe or device, but input is read more than once; save it to a file");
    }
    return Optional.of(
        new Status(
            root.text(), file.isDirectory(), file.size(), file.lastModifiedTime().toMillis()));
  }

  @Override
  public Draft draft() throws IOException {
    return LocalDraft.open(root.localPath());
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
  public ReadableByteChannel openChannel(String file, long offset) throws IOException {
    FileChannel channel = FileChannel.open(resolve(file));
    // A pipe, from which a spec can come, has no position.
    return offset == 0 ? channel : channel.position(offset);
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
    if (isAscii(name)) {
      return root.localPath().resolve(name);
    }
    // A URI carries a name as UTF-8 whatever the locale, where a path would refuse it.
    String folder = root.localPath().toUri().toString().replaceFirst("/?$", "/");
    return Path.of(URI.create(folder + Location.percentEncoded(name)));
  }

  private static String nameOf(Path file) {
    String name = file.getFileName().toString();
    if (isAscii(name)) {
      return name;
    }
    List<String> steps = Location.steps(file.toUri().getPath());
    return steps.get(steps.size() - 1);
  }

  private static boolean isAscii(String name) {
    return US_ASCII.newEncoder().canEncode(name);
  }
}
