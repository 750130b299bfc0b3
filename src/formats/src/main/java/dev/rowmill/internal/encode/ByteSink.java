package dev.rowmill.internal.encode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Where encoded rows go, in row order. */
public interface ByteSink {
  /** Takes all the remaining bytes, which finish that many rows. The buffer is then reused. */
  void accept(ByteBuffer bytes, long rows) throws IOException;

  static ByteSink to(WritableByteChannel channel) {
    return (bytes, rows) -> {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    };
  }
}
