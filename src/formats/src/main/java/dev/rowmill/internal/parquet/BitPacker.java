package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;

/**
 * Packs bits, the lowest first, a word at a time. The packers of Parquet's own library go byte by
 * byte, and are a class to load and compile for each width.
 */
final class BitPacker {
  private BitPacker() {}

  /**
   * Appends how far values are above a floor, in up to 56 bits each, which together fill whole
   * bytes.
   */
  static void pack(long[] values, int count, long floor, int bits, ByteBuilder out) {
    byte[] bytes = out.reserve((long) count * bits / Byte.SIZE);
    int at = out.size();
    long pending = 0;
    int pendingBits = 0;
    // Storing every time is quicker than a branch on whether the word is full.
    for (int i = 0; bits > 0 && i < count; i++) {
      pending |= (values[i] - floor) << pendingBits;
      pendingBits += bits;
      Words.put(bytes, at, pending);
      at += pendingBits >>> 3;
      pending >>>= pendingBits & ~7;
      pendingBits &= 7;
    }
    out.setSize(at);
  }
}
