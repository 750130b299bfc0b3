package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.Kind;

/**
 * Writes the shortest text that reads back as the same float or double, and the same on every JDK.
 */
final class RealWriter extends CellWriter {
  private static final int MAX_BYTES = "-0.0000012345678901234567".length();
  private static final int MAX_DIGITS = 17;
  private static final int LEAST_PLAIN_EXPONENT = -6;
  private static final int GREATEST_PLAIN_EXPONENT = 20;
  private static final long EIGHT_DIGITS = 100_000_000;

  /** "0.000000" */
  private static final long ZERO_POINT = Digits.ASCII_ZEROS ^ ('0' ^ '.') << 8;

  private final double[] values;
  private final boolean isFloat;
  private final ShortestDecimal shortest = new ShortestDecimal();

  /**
   * For each cell, its decimal with zeros added up to 17 digits, and the exponent of the first
   * digit.
   */
  private final long[] significands;

  private final int[] exponents;

  RealWriter(RealVector vector) {
    super(vector);
    values = vector.values();
    isFloat = vector.type().kind() == Kind.FLOAT;
    significands = new long[vector.capacity()];
    exponents = new int[vector.capacity()];
  }

  @Override
  public int maxBytes() {
    return MAX_BYTES;
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(Alphabet.DIGITS.and("-.E"));
  }

  @Override
  public void prepare(int count) {
    for (int i = 0; i < count; i++) {
      if (values[i] == 0) {
        significands[i] = 0;
        exponents[i] = 0;
        continue;
      }
      shortest.find(values[i], isFloat);
      // 1233 / 4096 is just under the decimal logarithm of two.
      int length = ((Long.SIZE - Long.numberOfLeadingZeros(shortest.digits())) * 1233) >>> 12;
      length += (int) ((Digits.POWERS_OF_TEN[length] - 1 - shortest.digits()) >>> 63);
      significands[i] = shortest.digits() * Digits.POWERS_OF_TEN[MAX_DIGITS - length];
      exponents[i] = shortest.exponent() + length - 1;
    }
  }

  @Override
  public int write(int index, byte[] out, int at) {
    out[at] = '-';
    at += (int) (Double.doubleToRawLongBits(values[index]) >>> 63);
    long firstNine = significands[index] / EIGHT_DIGITS;
    long first = firstNine / EIGHT_DIGITS;
    long middle = Digits.eight(firstNine - first * EIGHT_DIGITS);
    long last = Digits.eight(significands[index] - firstNine * EIGHT_DIGITS);
    int zeros = Long.numberOfLeadingZeros(last) >>> 3;
    int length = MAX_DIGITS - zeros - (zeros >>> 3) * (Long.numberOfLeadingZeros(middle) >>> 3);

    int exponent = exponents[index];
    boolean isPlain = exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT;
    if (isPlain && exponent < 0) {
      Words.put(out, at, ZERO_POINT);
      writeDigits(first, middle, last, out, at + 1 - exponent);
      return at + 1 - exponent + length;
    }
    int point = at + (isPlain ? exponent + 1 : 1);
    writeDigits(first, middle, last, out, at);
    long fraction = Words.get(out, point);
    Words.put(out, point + 1 + Long.BYTES, Words.get(out, point + Long.BYTES));
    Words.put(out, point + 1, fraction);
    out[point] = '.';
    int end = Math.max(at + length, point + 1) + 1;
    return isPlain ? end : writeExponent(exponent, out, end);
  }

  /** Writes the digits, with zeros after them for a whole number of more digits. */
  private static void writeDigits(long first, long middle, long last, byte[] out, int at) {
    out[at] = (byte) ('0' + first);
    Words.put(out, at + 1, middle | Digits.ASCII_ZEROS);
    Words.put(out, at + 1 + Long.BYTES, last | Digits.ASCII_ZEROS);
    Words.put(out, at + MAX_DIGITS, Digits.ASCII_ZEROS);
  }

  private static int writeExponent(int exponent, byte[] out, int at) {
    out[at] = 'E';
    out[at + 1] = '-';
    at += 1 + (exponent >>> 31);
    long digits = Digits.four(Math.abs(exponent));
    int zeros = Long.numberOfTrailingZeros(digits) >>> 3;
    Words.put(out, at, (digits >>> (Byte.SIZE * zeros)) | Digits.ASCII_ZEROS);
    return at + 4 - zeros;
  }
}
