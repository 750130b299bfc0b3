package dev.rowmill.internal.random;

import java.math.BigInteger;

/**
 * Divides by multiplying, which the JIT does only for constants (Granlund and Montgomery, "Division
 * by Invariant Integers using Multiplication", 1994).
 */
public final class Divisor {
  /** The reciprocal has 64 bits; as a signed number it is this, which is 2^64 less. */
  private final long reciprocal;

  private final int shift;

  public Divisor(long positive) {
    shift = Math.max(0, 63 - Long.numberOfLeadingZeros(positive - 1));
    reciprocal =
        BigInteger.ONE
            .shiftLeft(Long.SIZE + shift)
            .add(BigInteger.valueOf(positive - 1))
            .divide(BigInteger.valueOf(positive))
            .longValue();
  }

  public long divide(long natural) {
    return (Math.multiplyHigh(natural, reciprocal) + natural) >>> shift;
  }
}
