package dev.rowmill.internal.storage;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A place in a file system, for input and output alike. Names are relative to it, with "/" between
 * their steps, and "" is the place itself. {@code toString} gives its location.
 */
public interface Storage extends Serializable {
  /**
   * Stands for a storage while it travels to a worker, whose class loaders may not know its class.
   */
  record Address(Location location) implements Serializable {
    private Object readResolve() {
      return at(location);
    }
  }

  /** Reaches the file systems that are not local. It is a service on the class path. */
  interface Connector {
    Storage at(Location location);
  }

  /**
   * Reaches s3://. It is a service of an optional module, and comes before any other for that
   * scheme.
   */
  interface S3Connector extends Connector {}

  /** A file or folder. The time is 0 where the file system keeps none. */
  record Status(String location, boolean isFolder, long bytes, long modifiedMillis)
      implements Serializable {}

  /** A file and its length, or a folder. */
  record Entry(String name, boolean isFolder, long bytes) {
    /** Not every file system tells an empty folder from an empty file. */
    public boolean mayBeFolder() {
      return isFolder || bytes == 0;
    }

    /** What a folder directly holds, given the files at any depth in it. */
    public static List<Entry> atTop(List<Entry> files) {
      Map<String, Entry> entries = new HashMap<>();
      for (Entry file : files) {
        String name = file.name.split("/", 2)[0];
        entries.put(name, new Entry(name, !name.equals(file.name), file.bytes));
      }
      return List.copyOf(entries.values());
    }
  }

  static Storage at(Location location) {
    if (location.isLocal()) {
      return new LocalStorage(location);
    }
    Optional<Connector> s3 =
        location.isS3()
            ? Connectors.find(S3Connector.class, "connectors/s3", any -> true).map(found -> found)
            : Optional.empty();
    return s3.or(
            () -> ServiceLoader.load(Connector.class, Storage.class.getClassLoader()).findFirst())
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

  /** Every file at any depth in a folder, by its path from there. */
  default List<Entry> walk(String folder) throws IOException {
    List<Entry> files = new ArrayList<>();
    for (Entry entry : list(folder)) {
      if (!entry.isFolder()) {
        files.add(entry);
        continue;
      }
      for (Entry inner : walk(folder.isEmpty() ? entry.name() : folder + "/" + entry.name())) {
        files.add(new Entry(entry.name() + "/" + inner.name(), false, inner.bytes()));
      }
    }
    return files;
  }

  /** How many small requests should be under way at once. */
  default int concurrency() {
    return Runtime.getRuntime().availableProcessors();
  }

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

  /** Deletes those of the folders that are empty, in that order. */
  default void deleteEmptyFolders(List<String> folders) throws IOException {
    for (String folder : folders) {
      deleteIfEmpty(folder);
    }
  }
}
