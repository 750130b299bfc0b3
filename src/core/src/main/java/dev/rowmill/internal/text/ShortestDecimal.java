package dev.rowmill.internal.text;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds the decimal of the fewest digits that reads back as a float or double, and of those the
 * nearest (Giulietti, "The Schubfach way to render doubles", 2020). Libraries give it only as a new
 * String, which costs several times as much. Not thread-safe.
 */
final class ShortestDecimal {
  private static final int LEAST_POWER = -325;

  /**
   * The first 126 bits of a power of ten, rounded up, in halves; and that power's exponent of two.
   */
  private record Power(long high, long low, int log2) {}

  /** Made when first needed. Threads may each make one, which does no harm. */
  private static final @Nullable Power[] POWERS = new Power[-2 * LEAST_POWER];

  private long digits;
  private int exponent;

  /** The decimal is these, which may end in zeros, times ten to the {@link #exponent}. */
  long digits() {
    return digits;
  }

  int exponent() {
    return exponent;
  }

  /** Finds the digits of a magnitude that is finite and not zero. */
  void find(double value, boolean isFloat) {
    // Rounded values are common, and no two decimals of up to 15 digits are the same double.
    double millionths = Math.rint(Math.abs(value) * 1e6);
    if (!isFloat && millionths / 1e6 == Math.abs(value) && millionths < 1e15) {
      digits = (long) millionths;
      exponent = -6;
      return;
    }
    int fractionBits = isFloat ? 23 : 52;
    long bits =
        isFloat
            ? Float.floatToRawIntBits((float) Math.abs(value))
            : Double.doubleToRawLongBits(Math.abs(value));
    int biased = (int) (bits >>> fractionBits);
    long fraction = bits & ~(-1L << fractionBits);
    long significand = biased == 0 ? fraction : fraction | 1L << fractionBits;
    int binaryExponent =
        Math.max(1, biased) - (isFloat ? Float.MAX_EXPONENT : Double.MAX_EXPONENT) - fractionBits;
    find(significand, binaryExponent, fraction == 0 && biased > 1);
  }

  /** At a power of two, the neighbour below is only half as far as the one above. */
  private void find(long significand, int binaryExponent, boolean isLopsided) {
    // The decimal logarithm of the interval that reads back as this value, rounded down.
    exponent = (binaryExponent * 1_262_611 - (isLopsided ? 524_031 : 0)) >> 22;
    Power power = power(-exponent);
    int shift = binaryExponent + power.log2() + 2;
    // In quarters of a unit of the last digit. The ends belong to an even significand alone.
    long value = scale((4 * significand) << shift, power);
    long least =
        scale((4 * significand - (isLopsided ? 1 : 2)) << shift, power) + (significand & 1);
    long greatest = scale((4 * significand + 2) << shift, power) - (significand & 1);

    long below = value >> 2;
    long tens = greatest / 40 * 10;
    long nearest = (value + 1 + (below & 1)) >> 2;
    digits =
        4 * tens >= least && below >= 10
            ? tens
            : Math.min(greatest >> 2, Math.max((least + 3) >> 2, nearest));
  }

  /**
   * The product over 2^127, made odd if that drops anything, so that it compares as the exact one
   * would.
   */
  private static long scale(long value, Power power) {
    long middle = ((value * power.high()) >>> 1) + Math.multiplyHigh(value, power.low());
    long dropped = middle << 1;
    return (Math.multiplyHigh(value, power.high()) + (middle >>> 63)) | (dropped | -dropped) >>> 63;
  }

  private static Power power(int ofTen) {
    Power power = POWERS[ofTen - LEAST_POWER];
    if (power == null) {
      BigInteger whole = BigInteger.TEN.pow(Math.abs(ofTen));
      int log2 = ofTen >= 0 ? whole.bitLength() - 1 : -whole.bitLength();
      BigInteger bits =
          (ofTen >= 0
                  ? whole.shiftLeft(125 - log2)
                  : BigInteger.ONE.shiftLeft(125 - log2).divide(whole))
              .add(BigInteger.ONE);
      power = new Power(bits.shiftRight(63).longValue(), bits.longValue() & Long.MAX_VALUE, log2);
      POWERS[ofTen - LEAST_POWER] = power;
    }
    return power;
  }
}
