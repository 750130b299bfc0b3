package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.util.Arrays;

/**
 * Parquet's delta encoding, for pages of integers that lie near their neighbours, as in a sequence
 * or a sorted column. A codec takes far longer over their plain bytes, and leaves more of them.
 */
final class Deltas {
  /** A block has one miniblock, so that one pass finds its least delta and its bits. */
  private static final int BLOCK_VALUES = 1024;

  private final byte[] plain;
  private final int width;
  private final int count;
  private final long[] deltas = new long[BLOCK_VALUES];
  private long least;
  private long greatest;

  /** The plain values have that many bytes each. */
  Deltas(ByteBuilder plain, int width) {
    this.plain = plain.array();
    this.width = width;
    count = plain.size() / width;
  }

  /**
   * Appends them if they fill a block and each delta takes at most 5/8 of the bits, and tells
   * whether it has.
   */
  boolean writeIfSmaller(ByteBuilder page) {
    if (count <= BLOCK_VALUES) {
      return false;
    }
    int start = page.size();
    page.writeVarint(BLOCK_VALUES);
    page.writeVarint(1);
    page.writeVarint(count);
    page.writeZigZag(value(0));
    for (int from = 1; from < count; from += BLOCK_VALUES) {
      int size = Math.min(count - from, BLOCK_VALUES);
      load(from, size);
      int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
      if (bits > width * Byte.SIZE * 5 / 8) {
        page.setSize(start);
        return false;
      }
      // Readers add 32-bit deltas with overflow, and refuse wider ones.
      page.writeZigZag(width == Long.BYTES ? least : (int) least);
      page.write(bits);
      Arrays.fill(deltas, size, BLOCK_VALUES, least);
      BitPacker.pack(deltas, BLOCK_VALUES, least, bits, page);
    }
    return true;
  }

  private void load(int from, int size) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    long before = value(from - 1);
    for (int i = 0; i < size; i++) {
      long next = value(from + i);
      long delta = next - before;
      before = next;
      deltas[i] = delta;
      low = Math.min(low, delta);
      high = Math.max(high, delta);
    }
    least = low;
    greatest = high;
  }

  private long value(int index) {
    return width == Long.BYTES
        ? Words.get(plain, index * Long.BYTES)
        : Words.getInt(plain, index * Integer.BYTES);
  }
}
