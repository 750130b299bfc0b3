package dev.rowmill.internal.random;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A keyed bijection of [0, size), in constant memory: multiply-xorshift rounds over the next power
 * of two, repeated until the result is in range (cycle walking; under two times on average). Not
 * thread-safe.
 */
public final class Permutation {
  private static final int ROUNDS_PER_PASS = 3;

  /** With fewer bits the xorshift would move nothing, and most orders could not occur. */
  private static final int MIN_WIDTH = 3;

  /** From this many bits on, three rounds leave no trace in any number of rows that can be read. */
  private static final int WELL_MIXED_WIDTH = 48;

  /** Up to this size a table of all places stays in the cache, and beats the many rounds. */
  private static final int MOST_TABULATED = 4096;

  private final long size;
  private final long mask;
  private final int width;
  private final int shift;
  private final long[] roundKeys;
  private long @Nullable [] places;

  /** An order that looks random, also in how the places of two indexes relate. */
  public Permutation(long size, RandomBits bits) {
    this(size, Math.max(MIN_WIDTH, widthOf(size)), roundsFor(widthOf(size)), bits);
  }

  private Permutation(long size, int width, int rounds, RandomBits bits) {
    this.size = size;
    this.width = width;
    mask = (1L << width) - 1;
    shift = width / 2 + 1;
    roundKeys = new long[rounds];
    for (int round = 0; round < rounds; round++) {
      roundKeys[round] = bits.at(round);
    }
  }

  /**
   * Three rounds at any size. That scatters the indexes, but neighbours can land in related places,
   * so it must not order rows.
   */
  public static Permutation scattering(long size, RandomBits bits) {
    return new Permutation(size, widthOf(size), ROUNDS_PER_PASS, bits);
  }

  /** Whether the constructor gives the order of {@link #scattering} at this size. */
  public static boolean isWellMixed(long size) {
    return widthOf(size) >= WELL_MIXED_WIDTH;
  }

  public long apply(long index) {
    long value = scramble(index, 0);
    while (value >= size) {
      value = scramble(value, 0);
    }
    return value;
  }

  /** The two arrays may be one. */
  public void apply(long[] indexes, long[] results, int count) {
    if (size <= MOST_TABULATED) {
      lookUp(indexes, results, count);
      return;
    }
    System.arraycopy(indexes, 0, results, 0, count);
    for (int round = 0; round < roundKeys.length; round += ROUNDS_PER_PASS) {
      pass(results, count, roundKeys[round], roundKeys[round + 1], roundKeys[round + 2]);
    }
    walkOn(results, null, count);
  }

  /**
   * Replaces each index with its place in an order of its own. Random words choose the orders, and
   * different words give independent ones.
   */
  public void applyEach(long[] indexes, long[] orders, int count) {
    for (long key : roundKeys) {
      for (int i = 0; i < count; i++) {
        indexes[i] = round(indexes[i], keyFor(orders[i], key));
      }
    }
    walkOn(indexes, orders, count);
  }

  private void lookUp(long[] indexes, long[] results, int count) {
    if (places == null) {
      places = LongStream.range(0, size).map(this::apply).toArray();
    }
    long[] table = places;
    for (int i = 0; i < count; i++) {
      results[i] = table[(int) indexes[i]];
    }
  }

  /** Scrambles the results that are out of range until they are in it. */
  private void walkOn(long[] results, long @Nullable [] orders, int count) {
    for (int first = 0; size <= mask && first < count; first += Long.SIZE) {
      // A bit for each that must walk on, since a branch on that could not be predicted.
      long outside = 0;
      for (int i = first, end = Math.min(count, first + Long.SIZE); i < end; i++) {
        outside |= isOutside(results[i]) << i;
      }
      while (outside != 0) {
        long walking = outside;
        for (outside = 0; walking != 0; walking &= walking - 1) {
          int i = first + Long.numberOfTrailingZeros(walking);
          results[i] = scramble(results[i], orders == null ? 0 : orders[i]);
          outside |= isOutside(results[i]) << i;
        }
      }
    }
  }

  /** Three rounds over an array, in a loop that the JIT vectorises. */
  private void pass(long[] values, int count, long first, long second, long third) {
    for (int i = 0; i < count; i++) {
      values[i] = round(round(round(values[i], first), second), third);
    }
  }

  private long isOutside(long value) {
    return (size - 1 - value) >>> 63;
  }

  private long scramble(long value, long order) {
    for (long key : roundKeys) {
      value = round(value, keyFor(order, key));
    }
    return value;
  }

  /** The key itself for the order 0. Only a product's high bits depend on all of the order's. */
  private long keyFor(long order, long key) {
    return key + ((order * key) >>> -width);
  }

  private long round(long value, long key) {
    long product = ((value + key) * RandomBits.GOLDEN) & mask;
    return product ^ (product >>> shift);
  }

  private static int widthOf(long size) {
    return Long.SIZE - Long.numberOfLeadingZeros(size - 1);
  }

  /**
   * A round mixes less the fewer bits it has. With these, chi-square tests of pairs find nothing.
   */
  private static int roundsFor(int width) {
    return width >= WELL_MIXED_WIDTH ? 3 : width >= 12 ? 6 : width >= 5 ? 12 : width == 4 ? 18 : 30;
  }
}
