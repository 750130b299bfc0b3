package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/** A growing list of small natural numbers: levels, dictionary ids or booleans. */
final class Ints {
  private static final int GROUP = 8;
  private static final int PACKED_AT_ONCE = 32;

  private int[] values = new int[PACKED_AT_ONCE];
  private int size;

  /** The array, with room for that many more. */
  int[] reserve(int more) {
    if (size + more + PACKED_AT_ONCE > values.length) {
      values = Arrays.copyOf(values, Math.max(size + more + PACKED_AT_ONCE, 2 * size));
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

  /** In whole groups of eight, the lowest bits first. */
  void writePacked(int bits, ByteBuilder out) {
    Arrays.fill(values, size, size + PACKED_AT_ONCE, 0);
    BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(bits);
    byte[] bytes = out.reserve((long) (size + PACKED_AT_ONCE) * bits / Byte.SIZE);
    for (int i = 0; i < size; i += PACKED_AT_ONCE) {
      packer.pack32Values(values, i, bytes, out.size() + i / GROUP * bits);
    }
    out.setSize(out.size() + (size + GROUP - 1) / GROUP * bits);
  }
}
