package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.random.Divisor;
import java.util.stream.IntStream;

/**
 * The absolute values of a batch of exact numbers, from which digits are taken off, the lowest
 * first.
 */
final class Magnitudes {
  private static final long LOW_HALF = 0xFFFFFFFFL;

  /**
   * For each number of digits, half its power of ten: halving a dividend first frees its top bit.
   */
  private static final Divisor[] HALF_POWERS =
      IntStream.rangeClosed(0, Snippets.MAX_BYTES)
          .mapToObj(digits -> new Divisor(Math.max(1, Digits.POWERS_OF_TEN[digits] / 2)))
          .toArray(Divisor[]::new);

  private final ScalarVector vector;
  private final boolean signed;
  private final long[] ownLow;
  private final long[] high;

  /** The vector's own array, until a value has to change. */
  private long[] low;

  private boolean isWide;

  Magnitudes(ScalarVector vector, boolean signed) {
    this.vector = vector;
    this.signed = signed;
    ownLow = new long[vector.capacity()];
    high = new long[vector instanceof WideVector ? vector.capacity() : 0];
    low = ownLow;
  }

  void load(int count) {
    low = ownLow;
    if (vector instanceof WideVector wide) {
      isWide = true;
      for (int i = 0; i < count; i++) {
        long sign = wide.high()[i] >> 63;
        ownLow[i] = (wide.low()[i] ^ sign) - sign;
        high[i] = (wide.high()[i] ^ sign) - (ownLow[i] == 0 ? sign : 0);
      }
      return;
    }
    long[] values = ((NumberVector) vector).unscaled();
    if (!signed) {
      low = values;
      return;
    }
    for (int i = 0; i < count; i++) {
      ownLow[i] = Math.abs(values[i]);
    }
  }

  /** What is left of each, without a sign; unless {@link #ceiling} is the greatest long. */
  long[] rests() {
    return low;
  }

  /** No less than any that is left, and under twice the greatest; or the greatest long. */
  long ceiling(int count) {
    long bits = or(low, count);
    return isWide || bits < 0 ? Long.MAX_VALUE : bits;
  }

  /** Moves each one's last digits, from one to seven, to the array. */
  void takeOff(int digits, long[] taken, int count) {
    Divisor halfPower = HALF_POWERS[digits];
    long power = Digits.POWERS_OF_TEN[digits];
    if (isWide) {
      divideWide(halfPower, power, taken, count);
    } else {
      divide(low, halfPower, power, ownLow, taken, count);
    }
    low = ownLow;
  }

  private static void divide(
      long[] values,
      Divisor halfPower,
      long power,
      long[] quotients,
      long[] remainders,
      int count) {
    for (int i = 0; i < count; i++) {
      long value = values[i];
      long quotient = halfPower.divide(value >>> 1);
      quotients[i] = quotient;
      remainders[i] = value - quotient * power;
    }
  }

  /** Long division by halves of a word, since Java cannot divide 128 bits. */
  private void divideWide(Divisor halfPower, long power, long[] remainders, int count) {
    divide(high, halfPower, power, high, remainders, count);
    for (int i = 0; i < count; i++) {
      long middle = remainders[i] << 32 | ownLow[i] >>> 32;
      long upper = halfPower.divide(middle >>> 1);
      long last = (middle - upper * power) << 32 | (ownLow[i] & LOW_HALF);
      long lower = halfPower.divide(last >>> 1);
      ownLow[i] = upper << 32 | lower;
      remainders[i] = last - lower * power;
    }
    isWide = or(high, count) != 0;
  }

  private static long or(long[] values, int count) {
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= values[i];
    }
    return bits;
  }

  /** An array, perhaps the spare one, that is 0 only where nothing is left of a value. */
  long[] anyLeft(int count, long[] spare) {
    if (!isWide) {
      return low;
    }
    for (int i = 0; i < count; i++) {
      spare[i] = high[i] | low[i];
    }
    return spare;
  }
}
