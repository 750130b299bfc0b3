package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.ScalarType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of some values, in Parquet's order and encoding. */
final class ValueBounds {
  private final ScalarType type;

  /**
   * Longs that are in the order of the values: the numbers themselves, or for the other types their
   * first bits.
   */
  private long leastRank = Long.MAX_VALUE;

  private long greatestRank = Long.MIN_VALUE;
  private byte @Nullable [] least;
  private byte @Nullable [] greatest;

  ValueBounds(ScalarType type) {
    this.type = type;
  }

  /** Between the bits of a double and a long in the same order, either way. */
  static long flipped(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  /** Takes in numbers from one rank to another. */
  void add(long low, long high) {
    leastRank = Math.min(leastRank, low);
    greatestRank = Math.max(greatestRank, high);
  }

  /** The bytes themselves need comparing only where the ranks are equal. */
  void add(long rank, byte[] value, int from, int length) {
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

  void add(ValueBounds other) {
    if (other.least != null && other.greatest != null) {
      add(other.leastRank, other.least, 0, other.least.length);
      add(other.greatestRank, other.greatest, 0, other.greatest.length);
    } else {
      add(other.leastRank, other.greatestRank);
    }
  }

  boolean isEmpty() {
    return leastRank > greatestRank;
  }

  boolean fit(int bytes) {
    return Math.max(min().length, max().length) <= bytes;
  }

  /**
   * No bytes if there is no value. The format wants a least zero negative, and a greatest one
   * positive.
   */
  byte[] min() {
    return least != null ? least : number(leastRank, -0.0);
  }

  byte[] max() {
    return greatest != null ? greatest : number(greatestRank, 0.0);
  }

  private byte[] number(long rank, double zero) {
    double real = Double.longBitsToDouble(flipped(rank));
    int width = ParquetSchema.width(type);
    byte[] word = new byte[Long.BYTES];
    Words.put(
        word, 0, type.kind().isReal() ? PlainValues.bitsOf(real == 0 ? zero : real, width) : rank);
    return Arrays.copyOf(word, isEmpty() ? 0 : width);
  }
}
