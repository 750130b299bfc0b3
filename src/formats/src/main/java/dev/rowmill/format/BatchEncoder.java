package dev.rowmill.format;

import java.nio.ByteBuffer;

/** Encodes whatever its batch holds at the time. Not thread-safe. */
public interface BatchEncoder {
  int maxRowBytes();

  /** Appends the first rows of the batch to a buffer that has room for them. */
  void encode(int rows, ByteBuffer out);
}
