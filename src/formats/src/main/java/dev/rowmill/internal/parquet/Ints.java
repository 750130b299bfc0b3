package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.util.Arrays;

/** A growing list of small natural numbers: levels, dictionary ids or booleans. */
final class Ints {
  private static final int GROUP = 8;
  private static final int PAIRS_AT_ONCE = 512;

  private int[] values = new int[GROUP];
  private int size;

  /** The array, with room for that many more. */
  int[] reserve(int more) {
    if (size + more + GROUP > values.length) {
      values = Arrays.copyOf(values, Math.max(size + more + GROUP, 2 * size));
    }
    return values;
  }

  int[] array() {
    return values;
  }

  void add(int value) {
    reserve(1)[size++] = value;
  }

  void addAll(int[] more, int count) {
    System.arraycopy(more, 0, reserve(count), size, count);
    size += count;
  }

  int size() {
    return size;
  }

  void setSize(int count) {
    size = count;
  }

  /** The least value, or else the first that is below a floor. */
  int min(int floor) {
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < size && least >= floor; i++) {
      least = Math.min(least, values[i]);
    }
    return least;
  }

  static int bitsFor(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  /**
   * In Parquet's hybrid encoding, as one run: of a repeated value if there is only one, and else
   * packed.
   */
  void writeRun(int bits, ByteBuilder out) {
    if (size == 0) {
      return;
    }
    boolean repeated = Arrays.equals(values, 0, size - 1, values, 1, size);
    int groups = (size + GROUP - 1) / GROUP;
    out.writeVarint(repeated ? size << 1 : groups << 1 | 1);
    if (repeated) {
      Words.putInt(out.reserve(Integer.BYTES), out.size(), values[0]);
      out.setSize(out.size() + (bits + Byte.SIZE - 1) / Byte.SIZE);
    } else {
      writePacked(bits, out);
    }
  }

  /** In whole groups of eight. Two values of up to 28 bits fit a long, and are packed as one. */
  void writePacked(int bits, ByteBuilder out) {
    int padded = (size + GROUP - 1) / GROUP * GROUP;
    int[] all = values;
    Arrays.fill(all, size, padded, 0);
    long[] pairs = new long[PAIRS_AT_ONCE];
    for (int from = 0; from < padded; from += 2 * PAIRS_AT_ONCE) {
      int count = Math.min(PAIRS_AT_ONCE, (padded - from) / 2);
      for (int i = 0; i < count; i++) {
        pairs[i] = all[from + 2 * i] | (long) all[from + 2 * i + 1] << bits;
      }
      BitPacker.pack(pairs, count, 0, 2 * bits, out);
    }
  }
}
