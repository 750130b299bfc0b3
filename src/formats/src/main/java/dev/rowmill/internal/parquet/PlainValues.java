package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Values in Parquet's plain encoding, but for booleans; and the least and greatest of all that it
 * was given.
 */
final class PlainValues {
  /** Longer bounds would swell the footer, and prune little. */
  private static final int MAX_BOUND_BYTES = 1024;

  private final ScalarType type;
  private final Type physical;
  private final ByteBuilder bytes;

  /**
   * Longs that are in the order of the values: the numbers themselves, or for the other types their
   * first bits.
   */
  private long leastRank = Long.MAX_VALUE;

  private long greatestRank = Long.MIN_VALUE;

  private byte @Nullable [] least;
  private byte @Nullable [] greatest;

  PlainValues(ScalarType type, ByteBuilder bytes) {
    this.bytes = bytes;
    this.type = type;
    physical = ParquetSchema.physical(type);
  }

  ByteBuilder bytes() {
    return bytes;
  }

  /** Appends those cells of the vector. */
  void add(ScalarVector vector, int[] cells, int count) {
    if (vector instanceof TextVector text) {
      addTexts(text, cells, count);
    } else if (physical == Type.FIXED_LEN_BYTE_ARRAY) {
      addWide(vector, cells, count);
    } else if (type.kind().isReal()) {
      addReals(vector, cells, count);
    } else {
      addLongs(((NumberVector) vector).unscaled(), cells, count);
    }
  }

  Statistics statistics(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (least != null && greatest != null) {
      return Math.max(least.length, greatest.length) > MAX_BOUND_BYTES
          ? statistics
          : statistics.setMin_value(least).setMax_value(greatest);
    }
    return leastRank > greatestRank
        ? statistics
        : statistics.setMin_value(bound(leastRank, -0.0)).setMax_value(bound(greatestRank, 0.0));
  }

  int width() {
    return physical == Type.BOOLEAN
        ? 1
        : physical == Type.INT32 || physical == Type.FLOAT ? Integer.BYTES : Long.BYTES;
  }

  /** A narrow value is written as a word too, whose rest the next one replaces. */
  private void addLongs(long[] values, int[] cells, int count) {
    int width = width();
    byte[] out = bytes.reserve((long) count * width);
    int at = bytes.size();
    long low = leastRank;
    long high = greatestRank;
    for (int i = 0; i < count; i++, at += width) {
      long value = values[cells[i]];
      Words.put(out, at, value);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    leastRank = low;
    greatestRank = high;
    bytes.setSize(at);
  }

  private void addReals(ScalarVector vector, int[] cells, int count) {
    int width = width();
    byte[] out = bytes.reserve((long) count * width);
    int at = bytes.size();
    for (int i = 0; i < count; i++, at += width) {
      double value = vector.real(cells[i]);
      Words.put(out, at, bitsOf(value));
      long rank = flipped(Double.doubleToRawLongBits(value));
      leastRank = Math.min(leastRank, rank);
      greatestRank = Math.max(greatestRank, rank);
    }
    bytes.setSize(at);
  }

  private void addWide(ScalarVector vector, int[] cells, int count) {
    byte[] out = bytes.reserve((long) count * ParquetSchema.WIDE_BYTES);
    int at = bytes.size();
    for (int i = 0; i < count; i++, at += ParquetSchema.WIDE_BYTES) {
      long high = vector.highBits(cells[i]);
      Words.put(out, at, Long.reverseBytes(high));
      Words.put(out, at + Long.BYTES, Long.reverseBytes(vector.lowBits(cells[i])));
      rank(
          type.kind() == Kind.UUID ? high ^ Long.MIN_VALUE : high,
          out,
          at,
          ParquetSchema.WIDE_BYTES);
    }
    bytes.setSize(at);
  }

  private void addTexts(TextVector text, int[] cells, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += Integer.BYTES + text.lengths()[cells[i]];
    }
    byte[] out = bytes.reserve(total);
    int at = bytes.size();
    for (int i = 0; i < count; i++) {
      int length = text.lengths()[cells[i]];
      int start = text.start(cells[i]);
      Words.putInt(out, at, length);
      at = Words.copy(text.bytes(), start, out, at + Integer.BYTES, length, text.maxLength());
    }
    bytes.setSize(at);
    if (count > 0) {
      rankTexts(text, cells, count);
    }
  }

  /** Finds the batch's own bounds first, so that a rising column does not copy each value. */
  private void rankTexts(TextVector text, int[] cells, int count) {
    int low = cells[0];
    int high = low;
    for (int i = 1; i < count; i++) {
      if (text.compare(cells[i], text, high) > 0) {
        high = cells[i];
      } else if (text.compare(cells[i], text, low) < 0) {
        low = cells[i];
      }
    }
    for (int cell : new int[] {low, high}) {
      int start = text.start(cell);
      int length = text.lengths()[cell];
      rank(
          Long.reverseBytes(Words.firstBytes(text.bytes(), start, length)) ^ Long.MIN_VALUE,
          text.bytes(),
          start,
          length);
    }
  }

  /** The bytes themselves need comparing only where the ranks are equal. */
  private void rank(long rank, byte[] value, int from, int length) {
    if (rank <= leastRank
        && (rank < leastRank
            || least == null
            || Arrays.compareUnsigned(value, from, from + length, least, 0, least.length) < 0)) {
      leastRank = rank;
      least = Arrays.copyOfRange(value, from, from + length);
    }
    if (rank >= greatestRank
        && (rank > greatestRank
            || greatest == null
            || Arrays.compareUnsigned(value, from, from + length, greatest, 0, greatest.length)
                > 0)) {
      greatestRank = rank;
      greatest = Arrays.copyOfRange(value, from, from + length);
    }
  }

  /** The format wants a least zero negative, and a greatest one positive. */
  private byte[] bound(long rank, double zero) {
    double real = Double.longBitsToDouble(flipped(rank));
    byte[] word = new byte[Long.BYTES];
    Words.put(word, 0, type.kind().isReal() ? bitsOf(real == 0 ? zero : real) : rank);
    return Arrays.copyOf(word, width());
  }

  private long bitsOf(double value) {
    return physical == Type.FLOAT
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }

  /** Between the bits of a double and a long in the same order, either way. */
  private static long flipped(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }
}
