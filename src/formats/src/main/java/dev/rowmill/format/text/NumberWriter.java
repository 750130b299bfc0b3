package dev.rowmill.format.text;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.Words;

/**
 * Writes numbers in plain decimal, with all the digits of their scale and no exponent.
 *
 * <p>A batch is first turned into groups of eight digits, a long to a group, and the groups are
 * then stored without their leading zeros. Branches depend on the column's bounds and never on a
 * value, so they are always predicted.
 */
public final class NumberWriter extends CellWriter {
  private static final long ASCII_ZEROS = 0x3030303030303030L;

  private final NumberVector vector;
  private final boolean signed;
  private final int scale;
  private final int maxDigits;
  private final long[] lowDigits;
  private final long[] middleDigits;
  private final long[] highDigits;

  /** Marks the units digit, which is written even where it is a leading zero. */
  private final long unitsDigit;

  public static CellWriter of(NumberVector vector) {
    boolean small =
        vector.scale() == 0 && vector.min() >= 0 && vector.max() <= SmallIntegerWriter.MAX;
    return small ? new SmallIntegerWriter(vector) : new NumberWriter(vector);
  }

  private NumberWriter(NumberVector vector) {
    this.vector = vector;
    signed = vector.min() < 0;
    scale = vector.scale();
    if (scale >= Long.BYTES) {
      throw new IllegalArgumentException(
          "a fraction must fit a word, but has " + scale + " digits");
    }
    maxDigits = Math.max(scale + 1, Math.max(digits(vector.min()), digits(vector.max())));
    unitsDigit = 1L << (56 - 8 * scale);
    lowDigits = new long[vector.capacity()];
    middleDigits = new long[maxDigits > 8 ? vector.capacity() : 0];
    highDigits = new long[maxDigits > 16 ? vector.capacity() : 0];
  }

  @Override
  int maxBytes() {
    return (signed ? 1 : 0) + maxDigits + (scale > 0 ? 1 : 0);
  }

  @Override
  void prepare(int count) {
    long[] values = vector.unscaled();
    for (int i = 0; i < count; i++) {
      lowDigits[i] = Math.abs(values[i]);
    }
    if (maxDigits > 8) {
      DigitGroups.carry(lowDigits, middleDigits, count);
      if (maxDigits > 16) {
        DigitGroups.carry(middleDigits, highDigits, count);
        DigitGroups.spread(highDigits, count);
      }
      DigitGroups.spread(middleDigits, count);
    }
    DigitGroups.spread(lowDigits, count);
  }

  @Override
  int write(int index, byte[] out, int at) {
    if (signed) {
      out[at] = '-';
      at += (int) (vector.unscaled()[index] >>> 63);
    }
    long earlier = 0;
    if (maxDigits > 8) {
      if (maxDigits > 16) {
        earlier = highDigits[index];
        at = writeGroup(earlier, 0, out, at);
      }
      at = writeGroup(middleDigits[index], keepAllAfter(earlier), out, at);
      earlier |= middleDigits[index];
    }
    at = writeGroup(lowDigits[index], keepAllAfter(earlier) | unitsDigit, out, at);
    if (scale == 0) {
      return at;
    }
    long fraction = (lowDigits[index] | ASCII_ZEROS) >>> (Long.SIZE - 8 * scale);
    Words.put(out, at - scale, (fraction << 8) | '.');
    return at + 1;
  }

  @Override
  void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = vector.present();
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = endField(present[i], lineEnds[i], write(i, out, lineEnds[i]), terminator, out);
    }
  }

  /** Writes a group from its first byte that is nonzero in {@code digits} or in {@code keep}. */
  private static int writeGroup(long digits, long keep, byte[] out, int at) {
    int skippedBits = Long.numberOfTrailingZeros(digits | keep) & ~7;
    Words.put(out, at, (digits | ASCII_ZEROS) >>> skippedBits);
    return at + Long.BYTES - (skippedBits >>> 3);
  }

  /** Marks a group's first byte if any earlier digit is nonzero. */
  private static long keepAllAfter(long earlierDigits) {
    return -earlierDigits >>> 63;
  }

  private static int digits(long value) {
    return Long.toString(value).length() - (value < 0 ? 1 : 0);
  }
}
