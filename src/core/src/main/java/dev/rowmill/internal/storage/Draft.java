package dev.rowmill.internal.storage;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.ThreadLocalRandom;

/** New content for a file. Closing it without {@link #publish} leaves no file that looks whole. */
public interface Draft extends AutoCloseable {
  WritableByteChannel channel();

  /** Puts all that was written in the file's place. */
  void publish() throws IOException;

  @Override
  void close() throws IOException;

  /** Standard output, a device or a pipe, which get their bytes at once. */
  record InPlace(WritableByteChannel channel) implements Draft {
    @Override
    public void publish() {}

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  static BadRequestException isFolder(String output) {
    return new BadRequestException(
        "'" + output + "' is a folder; name a file, or add -m or --runner to write parts into it");
  }

  /** A hidden name for a file that is not yet whole. */
  static String hiddenName() {
    return ".rowmill-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
  }
}
