package dev.rowmill.internal.input;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of this machine. */
final class LocalFileStore implements FileStore {
  @Override
  public Optional<Status> status(String location) throws IOException {
    Path path = Path.of(location);
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    if (file.isOther()) {
      throw new BadRequestException(
          location + " is a pipe or device, but input is read more than once; save it to a file");
    }
    return Optional.of(
        new Status(location, file.isDirectory(), file.size(), file.lastModifiedTime().toMillis()));
  }

  @Override
  public List<String> names(String folder) throws IOException {
    try (Stream<Path> paths = Files.list(Path.of(folder))) {
      return paths.map(path -> path.getFileName().toString()).toList();
    }
  }

  @Override
  public InputStream open(String location, long offset) throws IOException {
    return Channels.newInputStream(FileChannel.open(Path.of(location)).position(offset));
  }
}
