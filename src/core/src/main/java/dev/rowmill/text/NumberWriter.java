package dev.rowmill.text;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import dev.rowmill.spec.Alphabet;

/**
 * Writes numbers whose scale is under eight in plain decimal, with all the digits of that scale.
 *
 * <p>A batch is first turned into groups of eight digits, a long to a group, and the groups are
 * then stored without their leading zeros. Branches depend on the whole batch and never on a value,
 * so they are always predicted.
 */
final class NumberWriter extends CellWriter {

  private final NumberVector vector;
  private final boolean signed;
  private final int scale;
  private final int maxDigits;

  /**
   * How many groups the values of the batch at hand need, which is often fewer than the bounds
   * allow.
   */
  private int groups;

  private final long[] lowDigits;
  private final long[] middleDigits;
  private final long[] highDigits;

  /** Marks the units digit, which is written even where it is a leading zero. */
  private final long unitsDigit;

  NumberWriter(NumberVector vector) {
    super(vector);
    this.vector = vector;
    signed = vector.min() < 0;
    scale = vector.scale();
    maxDigits = Math.max(scale + 1, DigitGroups.mostDigits(vector));
    unitsDigit = 1L << (56 - 8 * scale);
    lowDigits = new long[vector.capacity()];
    middleDigits = new long[maxDigits > 8 ? vector.capacity() : 0];
    highDigits = new long[maxDigits > 16 ? vector.capacity() : 0];
  }

  @Override
  public int maxBytes() {
    return (signed ? 1 : 0) + maxDigits + (scale > 0 ? 1 : 0);
  }

  @Override
  public void prepare(int count) {
    long[] values = vector.unscaled();
    long bits = 0;
    for (int i = 0; i < count; i++) {
      lowDigits[i] = Math.abs(values[i]);
      bits |= lowDigits[i];
    }
    int byBits =
        bits < 0 || bits >= DigitGroups.GROUP * DigitGroups.GROUP
            ? 3
            : bits >= DigitGroups.GROUP ? 2 : 1;
    groups = Math.min(byBits, (maxDigits + 7) / 8);
    if (groups > 1) {
      DigitGroups.carry(lowDigits, middleDigits, count);
      if (groups > 2) {
        DigitGroups.carry(middleDigits, highDigits, count);
        DigitGroups.spread(highDigits, count);
      }
      DigitGroups.spread(middleDigits, count);
    }
    DigitGroups.spread(lowDigits, count);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    if (signed) {
      out[at] = '-';
      at += (int) (vector.unscaled()[index] >>> 63);
    }
    long earlier = 0;
    if (groups > 1) {
      if (groups > 2) {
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
    long fraction = (lowDigits[index] | DigitGroups.ASCII_ZEROS) >>> (Long.SIZE - 8 * scale);
    Words.put(out, at - scale, (fraction << 8) | '.');
    return at + 1;
  }

  @Override
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = vector.present();
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = endField(present[i], lineEnds[i], write(i, out, lineEnds[i]), terminator, out);
    }
  }

  /** Writes a group from its first byte that is nonzero in {@code digits} or in {@code keep}. */
  private static int writeGroup(long digits, long keep, byte[] out, int at) {
    int skippedBits = Long.numberOfTrailingZeros(digits | keep) & ~7;
    Words.put(out, at, (digits | DigitGroups.ASCII_ZEROS) >>> skippedBits);
    return at + Long.BYTES - (skippedBits >>> 3);
  }

  /** Marks a group's first byte if any earlier digit is nonzero. */
  private static long keepAllAfter(long earlierDigits) {
    return -earlierDigits >>> 63;
  }

  @Override
  public Wording wording() {
    return Wording.of(Alphabet.DIGITS.and((signed ? "-" : "") + (scale > 0 ? "." : "")));
  }
}
