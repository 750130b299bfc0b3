package dev.rowmill.internal.text;

import java.util.stream.LongStream;

/** Decimal digits inside a long, one to a byte, the first in the lowest. */
final class Digits {
  static final long ASCII_ZEROS = 0x3030303030303030L;
  static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  /** A power of two long, so that a mask takes the place of the bounds check. */
  private static final int[] FOUR = tabulate();

  private Digits() {}

  /** The eight digits of a value under 10^8, each from 0 to 9. */
  static long eight(long value) {
    long high = (value * 109_951_163) >>> 40; // value / 10,000
    return four(high) | (four(value - high * 10_000) << 32);
  }

  static long four(long value) {
    return FOUR[(int) value & (FOUR.length - 1)];
  }

  /** How many a value has, its sign aside. */
  static int count(long value) {
    return Long.toString(value).length() - (value < 0 ? 1 : 0);
  }

  private static int[] tabulate() {
    int[] table = new int[1 << 14];
    for (int i = 1; i < 10_000; i++) {
      table[i] = (table[i / 10] >>> 8) | ((i % 10) << 24);
    }
    return table;
  }
}
