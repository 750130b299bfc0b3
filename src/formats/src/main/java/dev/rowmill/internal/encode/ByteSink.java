package dev.rowmill.internal.encode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Where encoded rows go, in row order. */
public interface ByteSink {
  /**
   * A channel copies a heap buffer into a direct one of that size, which each thread then keeps.
   */
  int HEAP_BYTES_PER_WRITE = 256 << 10;

  /** Takes all the remaining bytes, which finish that many rows. The buffer is then reused. */
  void accept(ByteBuffer bytes, long rows) throws IOException;

  static ByteSink to(WritableByteChannel channel) {
    return (bytes, rows) -> {
      for (int end = bytes.limit(); bytes.position() < end; ) {
        channel.write(
            bytes.limit(
                bytes.isDirect() ? end : Math.min(end, bytes.position() + HEAP_BYTES_PER_WRITE)));
      }
    };
  }
}
