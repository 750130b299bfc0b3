package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;

/**
 * Packs bits, the lowest first, a word at a time. The packers of Parquet's own library go byte by
 * byte, and are a class to load and compile for each width.
 */
final class BitPacker {
  private BitPacker() {}

  /** Appends values of under 64 bits, which together fill whole bytes. */
  static void pack(long[] values, int count, int bits, ByteBuilder out) {
    byte[] bytes = out.reserve((long) count * bits / Byte.SIZE);
    int at = out.size();
    long pending = 0;
    int pendingBits = 0;
    for (int i = 0; i < count; i++) {
      pending |= values[i] << pendingBits;
      pendingBits += bits;
      if (pendingBits >= Long.SIZE) {
        Words.put(bytes, at, pending);
        at += Long.BYTES;
        pendingBits -= Long.SIZE;
        pending = values[i] >>> (bits - pendingBits);
      }
    }
    Words.put(bytes, at, pending);
    out.setSize(at + pendingBits / Byte.SIZE);
  }
}
