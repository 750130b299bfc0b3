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
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  BeamStorage(Location location) {
    this.location = location;
    checkName(location.text());
    try {
      root = URI.create(location.text() + "/").normalize().toString();
      FileSystems.matchNewResource(root, true);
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
    String prefix = resource(folder, true).toString();
    int depth = Location.stepsOf(prefix).size();
    Map<String, Entry> entries = new HashMap<>();
    // To object stores "**" means all files; to Hadoop, those in subfolders.
    for (MatchResult match :
        FileSystems.match(List.of(prefix + "*", prefix + "**"), EmptyMatchTreatment.ALLOW)) {
      for (MatchResult.Metadata file : match.metadata()) {
        List<String> steps = Location.stepsOf(file.resourceId().toString());
        if (steps.size() > depth) {
          entries.put(
              steps.get(depth),
              new Entry(steps.get(depth), steps.size() > depth + 1, file.sizeBytes()));
        }
      }
    }
    return List.copyOf(entries.values());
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
    MatchResult match = FileSystems.match(resource(file, false).toString());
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
    FileSystems.rename(files(newNames.keySet()), files(newNames.values()));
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
        name.isEmpty() && !isFolder ? toString() : root + name, isFolder);
  }
}
