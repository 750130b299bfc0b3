package dev.rowmill.storage;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions.StandardMoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;

/**
 * A folder on any of Beam's file systems. They list only files, so a folder exists while it holds
 * one.
 */
final class BeamStorage implements Storage {
  private static final long serialVersionUID = 1;

  private final String root;

  BeamStorage(Location location) {
    root = location.text().replaceFirst("/*$", "/");
    if (!root.matches("[^\\s*?\\[\\]{}\\\\#%\"<>|^`]*")) {
      throw new BadRequestException(
          "'"
              + location
              + "' holds a blank or a sign that Beam would read as part of a pattern or URI");
    }
    try {
      FileSystems.matchNewResource(root, true);
    } catch (IllegalArgumentException e) {
      throw new BadRequestException("cannot write to " + location + ": " + e.getMessage());
    }
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    String prefix = resource(folder, true).toString();
    MatchResult match = FileSystems.match(prefix + "**", EmptyMatchTreatment.ALLOW);
    Map<String, Entry> entries = new HashMap<>();
    for (MatchResult.Metadata file : match.metadata()) {
      String[] steps = file.resourceId().toString().substring(prefix.length()).split("/", 2);
      entries.put(steps[0], new Entry(steps[0], steps.length > 1, file.sizeBytes()));
    }
    return List.copyOf(entries.values());
  }

  @Override
  public boolean exists(String file) throws IOException {
    return !FileSystems.match(resource(file, false).toString(), EmptyMatchTreatment.ALLOW)
        .metadata()
        .isEmpty();
  }

  @Override
  public void createFolder(String folder) {}

  @Override
  public WritableByteChannel create(String file) throws IOException {
    return FileSystems.create(resource(file, false), MimeTypes.BINARY);
  }

  @Override
  public InputStream open(String file) throws IOException {
    return Channels.newInputStream(FileSystems.open(resource(file, false)));
  }

  @Override
  public void rename(Map<String, String> newNames) throws IOException {
    FileSystems.rename(files(newNames.keySet()), files(newNames.values()));
  }

  @Override
  public void delete(List<String> files) throws IOException {
    FileSystems.delete(files(files), StandardMoveOptions.IGNORE_MISSING_FILES);
  }

  @Override
  public boolean deleteIfEmpty(String folder) throws IOException {
    if (!list(folder).isEmpty()) {
      return false;
    }
    FileSystems.delete(List.of(resource(folder, true)));
    return true;
  }

  @Override
  public String toString() {
    return root;
  }

  private List<ResourceId> files(Collection<String> names) {
    return names.stream().map(name -> resource(name, false)).toList();
  }

  private ResourceId resource(String name, boolean isFolder) {
    return FileSystems.matchNewResource(root + name, isFolder);
  }
}
