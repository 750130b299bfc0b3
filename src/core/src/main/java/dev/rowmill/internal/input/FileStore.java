package dev.rowmill.internal.input;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Where input files lie. The local one is built in, and a service on the class path reaches the
 * others.
 */
public interface FileStore {
  /** A file or folder. The time is 0 where the file system keeps none. */
  record Status(String location, boolean isFolder, long bytes, long modifiedMillis)
      implements Serializable {}

  static FileStore of(String location) {
    return new Location(location).isLocal()
        ? new LocalFileStore()
        : ServiceLoader.load(FileStore.class, FileStore.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new BadRequestException(
                        "reading " + location + " needs rowmill-beam on the class path"));
  }

  Optional<Status> status(String location) throws IOException;

  /** The names of what a folder directly holds, in any order. */
  List<String> names(String folder) throws IOException;

  /** The file's stored bytes from an offset on. */
  InputStream open(String location, long offset) throws IOException;
}
