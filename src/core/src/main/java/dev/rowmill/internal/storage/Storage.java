package dev.rowmill.internal.storage;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A place in a file system, for input and output alike. Names are relative to it, with "/" between
 * their steps, and "" is the place itself. {@code toString} gives its location.
 */
public interface Storage extends Serializable {
  /** Reaches the file systems that are not local. It is a service on the class path. */
  interface Connector {
    Storage at(Location location);
  }

  /** A file or folder. The time is 0 where the file system keeps none. */
  record Status(String location, boolean isFolder, long bytes, long modifiedMillis)
      implements Serializable {}

  /** A file and its length, or a folder. */
  record Entry(String name, boolean isFolder, long bytes) {
    /** Not every file system tells an empty folder from an empty file. */
    public boolean mayBeFolder() {
      return isFolder || bytes == 0;
    }
  }

  static Storage at(Location location) {
    if (location.isLocal()) {
      return new LocalStorage(location);
    }
    return ServiceLoader.load(Connector.class, Storage.class.getClassLoader())
        .findFirst()
        .orElseThrow(() ->
            new BadRequestException(
                "reading " + location + " needs rowmill-beam on the class path"))
        .at(location);
  }

  static Storage at(String location) {
    return at(new Location(location));
  }

  /** What lies at the place itself, if anything. */
  Optional<Status> status() throws IOException;

  /** Starts to replace the file at the place itself. */
  Draft draft() throws IOException;

  /** What a folder directly holds, by bare name; nothing if it does not exist. */
  List<Entry> list(String folder) throws IOException;

  /** Refuses a name that this file system would misread. */
  default void checkName(String name) {}

  boolean exists(String file) throws IOException;

  /** Makes a folder and its parents, where the file system needs that before a file is put in. */
  void createFolder(String folder) throws IOException;

  /** A new file, whose content outlasts a power cut once it is closed. */
  WritableByteChannel create(String file) throws IOException;

  /** Makes what was moved into or out of a folder outlast a power cut, where that takes a step. */
  default void force(String folder) throws IOException {}

  ReadableByteChannel openChannel(String file, long offset) throws IOException;

  default InputStream open(String file, long offset) throws IOException {
    return Channels.newInputStream(openChannel(file, offset));
  }

  /** Moves each file to its new name, in as few calls as the file system allows. */
  void rename(Map<String, String> newNames) throws IOException;

  /** Deletes those of the files that exist, in as few calls as the file system allows. */
  void delete(List<String> files) throws IOException;

  /** Deletes a folder if it exists and is empty, and says whether it is gone. */
  boolean deleteIfEmpty(String folder) throws IOException;
}
