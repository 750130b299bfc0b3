package dev.rowmill.internal.storage;

import dev.rowmill.internal.input.FileStore;
import dev.rowmill.internal.input.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;

/** Input on any of Beam's file systems, which must be registered. */
public final class BeamFileStore implements FileStore {
  @Override
  public Optional<Status> status(String location) throws IOException {
    // Refuses a name that Beam would misread.
    Storage asFolder = Storage.at(new Location(location));
    MatchResult match =
        FileSystems.match(location.replaceFirst("(?<=[^:/])/+$", ""), EmptyMatchTreatment.ALLOW);
    List<MatchResult.Metadata> found =
        match.status() == MatchResult.Status.NOT_FOUND ? List.of() : match.metadata();
    // A folder is matched as an empty file, if at all.
    if ((found.isEmpty() || found.get(0).sizeBytes() == 0) && !asFolder.list("").isEmpty()) {
      return Optional.of(new Status(location, true, 0, 0));
    }
    return found.stream()
        .findFirst()
        .map(file -> new Status(location, false, file.sizeBytes(), file.lastModifiedMillis()));
  }

  @Override
  public List<String> names(String folder) throws IOException {
    return Storage.at(new Location(folder)).list("").stream().map(Storage.Entry::name).toList();
  }

  @Override
  public InputStream open(String location, long offset) throws IOException {
    ReadableByteChannel channel = FileSystems.open(FileSystems.matchNewResource(location, false));
    if (offset > 0) {
      if (!(channel instanceof SeekableByteChannel seekable)) {
        channel.close();
        throw new IOException("its file system cannot read from the middle of a file");
      }
      seekable.position(offset);
    }
    return Channels.newInputStream(channel);
  }
}
