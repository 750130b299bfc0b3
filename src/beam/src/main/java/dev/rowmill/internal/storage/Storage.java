package dev.rowmill.internal.storage;

import dev.rowmill.internal.input.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Map;

/**
 * A folder. Names are relative to it, with "/" between their steps; {@code toString} gives its
 * place.
 */
public interface Storage extends Serializable {
  /** A file and its length, or a folder. */
  record Entry(String name, boolean isFolder, long bytes) {
    /** Not every file system tells an empty folder from an empty file. */
    public boolean mayBeFolder() {
      return isFolder || bytes == 0;
    }
  }

  /** A location that is not local needs Beam's file systems to be registered. */
  static Storage at(Location location) {
    return location.isLocal() ? new LocalStorage(location) : new BeamStorage(location);
  }

  /** What a folder directly holds, by bare name; nothing if it does not exist. "" is the root. */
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

  ReadableByteChannel openChannel(String file) throws IOException;

  default InputStream open(String file) throws IOException {
    return Channels.newInputStream(openChannel(file));
  }

  /** Moves each file to its new name, in as few calls as the file system allows. */
  void rename(Map<String, String> newNames) throws IOException;

  /** Deletes those of the files that exist, in as few calls as the file system allows. */
  void delete(List<String> files) throws IOException;

  /** Deletes a folder if it exists and is empty, and says whether it is gone. */
  boolean deleteIfEmpty(String folder) throws IOException;
}
