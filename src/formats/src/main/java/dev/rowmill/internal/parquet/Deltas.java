package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.util.Arrays;

/**
 * Parquet's delta encoding, for pages of integers that lie near their neighbours, as in a sequence
 * or a sorted column. A codec takes far longer over their plain bytes, and leaves more of them.
 */
final class Deltas {
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK_VALUES = 256;
  private static final int BLOCK_VALUES = MINIBLOCKS * MINIBLOCK_VALUES;

  private final byte[] plain;
  private final int width;
  private final int count;
  private final long[] miniblock = new long[MINIBLOCK_VALUES];
  private long least = Long.MAX_VALUE;

  /** The plain values have that many bytes each. */
  Deltas(ByteBuilder plain, int width) {
    this.plain = plain.array();
    this.width = width;
    count = plain.size() / width;
  }

  /**
   * The bits that deltas between these bounds take, if that saves enough; and else those of a plain
   * value.
   */
  static int bitsFor(long least, long greatest, int width) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    return bits <= width * Byte.SIZE * 5 / 8 ? bits : width * Byte.SIZE;
  }

  /** Appends them if they fill a block and save enough, and tells whether it has. */
  boolean writeIfSmaller(ByteBuilder page) {
    if (count <= BLOCK_VALUES || !areNarrow()) {
      return false;
    }
    page.writeVarint(BLOCK_VALUES);
    page.writeVarint(MINIBLOCKS);
    page.writeVarint(count);
    page.writeZigZag(value(0));
    for (int block = 1; block < count; block += BLOCK_VALUES) {
      page.writeZigZag(least);
      int widthAt = page.size();
      page.writeInt(0);
      int end = Math.min(count, block + BLOCK_VALUES);
      for (int from = block; from < end; from += MINIBLOCK_VALUES) {
        int bits = load(from, Math.min(end - from, MINIBLOCK_VALUES));
        page.array()[widthAt++] = (byte) bits;
        BitPacker.pack(miniblock, MINIBLOCK_VALUES, bits, page);
      }
    }
    return true;
  }

  private boolean areNarrow() {
    long greatest = Long.MIN_VALUE;
    for (int block = 1; block < count; block += BLOCK_VALUES) {
      long low = least;
      for (int i = block, end = Math.min(count, block + BLOCK_VALUES); i < end; i++) {
        long delta = value(i) - value(i - 1);
        low = Math.min(low, delta);
        greatest = Math.max(greatest, delta);
      }
      least = low;
      if (bitsFor(least, greatest, width) == width * Byte.SIZE) {
        return false;
      }
    }
    return true;
  }

  /** Fills the miniblock with how far each delta is above the least, and returns their bits. */
  private int load(int from, int values) {
    long any = 0;
    for (int i = 0; i < values; i++) {
      miniblock[i] = value(from + i) - value(from + i - 1) - least;
      any |= miniblock[i];
    }
    Arrays.fill(miniblock, values, MINIBLOCK_VALUES, 0);
    return bitsFor(0, any, width);
  }

  private long value(int index) {
    return width == Long.BYTES
        ? Words.get(plain, index * Long.BYTES)
        : Words.getInt(plain, index * Integer.BYTES);
  }
}
