package dev.rowmill.internal.connector;

import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;

/**
 * A place on any of Beam's file systems. An empty folder in it is listed as an empty file, if at
 * all.
 */
final class BeamStorage implements Storage {
  private static final long serialVersionUID = 1;

  private final Location location;
  private final String root;

  /** Beam reads a name on Hadoop as a part of a URI, and on any other file system as it stands. */
  private final boolean isHadoop;

  BeamStorage(Location location) {
    this.location = location;
    checkName(location.text());
    try {
      root = URI.create(location.text() + "/").normalize().toString();
      isHadoop =
          FileSystems.matchNewResource(root, true)
              .getClass()
              .getSimpleName()
              .equals("HadoopResourceId");
    } catch (IllegalArgumentException e) {
      throw new BadRequestException("cannot reach " + location + ": " + e.getMessage());
    }
  }

  @Override
  public void checkName(String name) {
    if (!name.matches("[^\\s*?\\[\\]{}\\\\#%\"<>^`|]*")) {
      throw new BadRequestException(
          "'"
              + name
              + "' holds a blank or one of *?[]{}\\#%\"<>^`|, which Beam's file systems misread");
    }
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    // To object stores "**" means all files; to Hadoop, those in subfolders. Each glob has a call
    // of its own, since Beam's S3 file system fails if two of one call find the same file.
    return Entry.atTop(
        Stream.concat(match(folder, "*").stream(), match(folder, "**").stream()).toList());
  }

  /**
   * On Hadoop a level at a time, since Beam's "**" misses folders whose names a URI must encode.
   */
  @Override
  public List<Entry> walk(String folder) throws IOException {
    if (!isHadoop) {
      return match(folder, "**");
    }
    Map<String, Entry> files = new HashMap<>();
    StringBuilder glob = new StringBuilder("*");
    for (List<Entry> level = match(folder, "*");
        !level.isEmpty();
        level = match(folder, glob.append("/*").toString())) {
      for (Entry entry : level) {
        files.remove(entry.name().substring(0, Math.max(0, entry.name().lastIndexOf('/'))));
        files.put(entry.name(), entry);
      }
    }
    return List.copyOf(files.values());
  }

  /** The matches of a glob in a folder, by their paths from there. */
  private List<Entry> match(String folder, String glob) throws IOException {
    int depth = Location.stepsOf(root).size() + Location.steps(folder).size();
    List<Entry> files = new ArrayList<>();
    for (MatchResult.Metadata file :
        FileSystems.match(
                pattern(folder.isEmpty() ? "" : folder + "/") + glob, EmptyMatchTreatment.ALLOW)
            .metadata()) {
      String uri = file.resourceId().toString();
      List<String> steps =
          isHadoop ? Location.steps(URI.create(uri).getPath()) : Location.stepsOf(uri);
      if (steps.size() > depth) {
        files.add(
            new Entry(
                String.join("/", steps.subList(depth, steps.size())), false, file.sizeBytes()));
      }
    }
    return files;
  }

  /**
   * Hadoop reads a pattern as a path that is not encoded, and a partition's name can have a brace.
   */
  private String pattern(String name) {
    return root + (isHadoop ? name.replace("}", "\\}") : name);
  }

  @Override
  public Optional<Status> status() throws IOException {
    MatchResult match = FileSystems.match(toString(), EmptyMatchTreatment.ALLOW);
    List<MatchResult.Metadata> found =
        match.status() == MatchResult.Status.NOT_FOUND ? List.of() : match.metadata();
    // A folder is matched as an empty file, if at all.
    if ((found.isEmpty() || found.get(0).sizeBytes() == 0) && !list("").isEmpty()) {
      return Optional.of(new Status(location.text(), true, 0, 0));
    }
    return found.stream()
        .findFirst()
        .map(file ->
            new Status(location.text(), false, file.sizeBytes(), file.lastModifiedMillis()));
  }

  @Override
  public Draft draft() throws IOException {
    return new BeamDraft(location);
  }

  @Override
  public boolean exists(String file) throws IOException {
    MatchResult match = FileSystems.match(file.isEmpty() ? toString() : pattern(file));
    return match.status() != MatchResult.Status.NOT_FOUND && !match.metadata().isEmpty();
  }

  @Override
  public void createFolder(String folder) {}

  @Override
  public WritableByteChannel create(String file) throws IOException {
    return FileSystems.create(resource(file, false), MimeTypes.BINARY);
  }

  @Override
  public ReadableByteChannel openChannel(String file, long offset) throws IOException {
    ReadableByteChannel channel = FileSystems.open(resource(file, false));
    if (offset > 0) {
      if (!(channel instanceof SeekableByteChannel seekable)) {
        channel.close();
        throw new IOException("its file system cannot read from the middle of a file");
      }
      seekable.position(offset);
    }
    // Through an array, since Beam's Hadoop channel advances a direct buffer twice.
    return Channels.newChannel(Channels.newInputStream(channel));
  }

  @Override
  public void rename(Map<String, String> newNames) throws IOException {
    try {
      FileSystems.rename(files(newNames.keySet()), files(newNames.values()));
    } catch (IOException e) {
      // S3A throws where a target exists. HDFS returns false, on which Beam replaces the target.
      if (!e.getClass().getSimpleName().equals("FileAlreadyExistsException")) {
        throw e;
      }
      for (Map.Entry<String, String> move : newNames.entrySet()) {
        if (exists(move.getKey())) {
          delete(List.of(move.getValue()));
          FileSystems.rename(files(List.of(move.getKey())), files(List.of(move.getValue())));
        }
      }
    }
  }

  @Override
  public void delete(List<String> files) throws IOException {
    FileSystems.delete(files(files));
  }

  @Override
  public boolean deleteIfEmpty(String folder) throws IOException {
    if (!list(folder).isEmpty()) {
      return false;
    }
    try {
      FileSystems.delete(List.of(resource(folder, true)));
      return true;
    } catch (IOException e) {
      if (list(folder).isEmpty()) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public String toString() {
    return root.substring(0, root.length() - 1);
  }

  private List<ResourceId> files(Collection<String> names) {
    return names.stream().map(name -> resource(name, false)).toList();
  }

  private ResourceId resource(String name, boolean isFolder) {
    return FileSystems.matchNewResource(
        name.isEmpty() && !isFolder
            ? toString()
            : root + (isHadoop ? Location.percentEncoded(name) : name),
        isFolder);
  }
}
