package dev.rowmill.text;

import dev.rowmill.batch.NumberVector;

/** Turns arrays of numbers into groups of eight decimal digits, in place. */
final class DigitGroups {
  static final long GROUP = 100_000_000;
  static final long ASCII_ZEROS = 0x3030303030303030L;

  /** 2^82 / GROUP, rounded up: exact as a reciprocal for dividends up to 2^63. */
  private static final long RECIPROCAL = 48_357_032_784_585_167L;

  private static final int[] FOUR_DIGITS = tabulate();

  private DigitGroups() {}

  /**
   * Leaves the last eight digits of each unsigned value, and moves the others to {@code higher}.
   */
  static void carry(long[] values, long[] higher, int count) {
    for (int i = 0; i < count; i++) {
      // GROUP is a multiple of 2^8, so dropping those bits changes no quotient.
      long quotient = Math.multiplyHigh(values[i] >>> 8, RECIPROCAL) >>> 10;
      higher[i] = quotient;
      values[i] -= quotient * GROUP;
    }
  }

  static void spread(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = spread(values[i]);
    }
  }

  /** The digits of a value under 10^8, one to a byte, the first in the lowest. */
  static long spread(long value) {
    long high = (value * 109_951_163) >>> 40; // value / 10,000
    return fourDigits(high) | (fourDigits(value - high * 10_000) << 32);
  }

  /** Those of the vector's longest unscaled value. */
  static int mostDigits(NumberVector vector) {
    return Math.max(digits(vector.min()), digits(vector.max()));
  }

  private static int digits(long value) {
    return Long.toString(value).length() - (value < 0 ? 1 : 0);
  }

  private static long fourDigits(long value) {
    return FOUR_DIGITS[(int) value & (FOUR_DIGITS.length - 1)];
  }

  /** A power of two long, so that a mask takes the place of the bounds check. */
  private static int[] tabulate() {
    int[] table = new int[1 << 14];
    for (int i = 1; i < 10_000; i++) {
      table[i] = (table[i / 10] >>> 8) | ((i % 10) << 24);
    }
    return table;
  }
}
