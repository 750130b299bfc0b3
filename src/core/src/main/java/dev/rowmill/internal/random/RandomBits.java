package dev.rowmill.internal.random;

import dev.rowmill.spec.Bounds;
import java.io.Serializable;

/**
 * A stream of 64-bit words that can be read at any position: the two halves of a 128-bit product of
 * a Weyl counter, folded together, as in Wang Yi's wyrand. Each stream has its own offset and mask,
 * so none is a shifted copy of another. Seeds and names go through the mixer of SplitMix64 (Steele,
 * Lea and Flood, 2014).
 */
public record RandomBits(long offset, long mask) implements Serializable {
  /** 2^64 divided by the golden ratio; odd. */
  public static final long GOLDEN = 0x9E3779B97F4A7C15L;

  public static RandomBits of(long seed) {
    long offset = redraw(seed);
    return new RandomBits(offset, redraw(offset));
  }

  /** A stream that is independent of this one, and of its forks by other names. */
  public RandomBits fork(String name) {
    long hash = at(name.length());
    for (int i = 0; i < name.length(); i++) {
      hash = redraw(hash ^ name.charAt(i));
    }
    return new RandomBits(hash, redraw(hash ^ mask));
  }

  public long at(long position) {
    long counter = position * GOLDEN + offset;
    long masked = counter ^ mask;
    return Math.multiplyHigh(counter, masked) ^ (counter * masked);
  }

  /** Reads the first {@code count} positions. A loop this short runs best by itself. */
  public void fill(long[] positions, long[] words, int count) {
    for (int i = 0; i < count; i++) {
      words[i] = at(positions[i]);
    }
  }

  /**
   * Gives each row that is present a random count of consecutive numbers, from a random start.
   * Those of row i lie from {@code offsets[i]} to {@code offsets[i + 1]}.
   */
  public void deal(
      Bounds sizes, long[] rows, byte[] present, int count, long[] numbers, int[] offsets) {
    int most = sizes.max();
    for (int i = 0, end = 0; i < count; i++) {
      long draw = at(rows[i]);
      // Always the greatest size: the end of a loop of random length is mispredicted.
      for (int position = 0; position < most; position++) {
        numbers[end + position] = draw + position;
      }
      end += within(sizes, draw) & present[i];
      offsets[i + 1] = end;
    }
  }

  /** A word's high bits as a number from 0 to below 1. */
  public static double fraction(long bits) {
    return (double) (bits >>> 11) * 0x1p-53;
  }

  /** A length or size from a word's high half; each is as likely as the next to within 2^-32. */
  public static int within(Bounds bounds, long bits) {
    return bounds.min() + (int) (((bits >>> 32) * bounds.count()) >>> 32);
  }

  /**
   * Any number up to the greatest, both without a sign, by Lemire's multiplication with a rare
   * redraw.
   */
  public static long upTo(long greatest, long bits) {
    long count = greatest + 1;
    if (count == 0) {
      return bits;
    }
    while (Unsigned.compare(bits * count, count) < 0
        && Unsigned.compare(bits * count, Long.remainderUnsigned(-count, count)) < 0) {
      bits = redraw(bits);
    }
    return Unsigned.multiplyHigh(bits, count) + ((count >> 63) & bits);
  }

  /** New bits in place of ones that were rejected. */
  public static long redraw(long bits) {
    long z = bits + GOLDEN;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
