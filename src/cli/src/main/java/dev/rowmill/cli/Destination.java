package dev.rowmill.cli;

import dev.rowmill.internal.input.Location;
import dev.rowmill.spec.BadRequestException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.util.concurrent.ThreadLocalRandom;

/** Where a stream goes. Closing it without {@link #finish} leaves no file that looks whole. */
interface Destination extends AutoCloseable {
  WritableByteChannel channel();

  /** Says that all is written. */
  void finish() throws IOException;

  @Override
  void close() throws IOException;

  /** Standard output, a device or a pipe. */
  record InPlace(WritableByteChannel channel) implements Destination {
    @Override
    public void finish() {}

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  static Destination standardOutput() {
    return new InPlace(new FileOutputStream(FileDescriptor.out).getChannel());
  }

  static Destination file(String output, Location location) throws IOException {
    if (output.endsWith("/") || (location.isLocal() && Files.isDirectory(location.localPath()))) {
      throw isFolder(output);
    }
    return location.isLocal() ? LocalFile.open(location.localPath()) : new RemoteFile(location);
  }

  static BadRequestException isFolder(String output) {
    return new BadRequestException(
        "'" + output + "' is a folder; name a file, or add -m or --runner to write parts into it");
  }

  /** A hidden name for a file that is not yet whole. */
  static String draftName() {
    return ".rowmill-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
  }
}
