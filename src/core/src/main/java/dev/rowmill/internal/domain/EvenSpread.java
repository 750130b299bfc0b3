package dev.rowmill.internal.domain;

import dev.rowmill.internal.random.Unsigned;
import java.math.BigInteger;

/** Spreads keys evenly over the points from 0 to a last one, both included, without a division. */
public final class EvenSpread {
  private final long narrowStride;
  private final BigInteger stride;

  /**
   * The 64 bits after the stride's point, rounded up so that the last key reaches the last point.
   */
  private final long strideFraction;

  public EvenSpread(BigInteger lastPoint, long cardinality) {
    BigInteger lastKey = BigInteger.valueOf(Math.max(1, cardinality - 1));
    BigInteger[] strideAndRest = lastPoint.divideAndRemainder(lastKey);
    stride = strideAndRest[0];
    narrowStride = stride.longValue();
    strideFraction =
        strideAndRest[1]
            .shiftLeft(Long.SIZE)
            .add(lastKey)
            .subtract(BigInteger.ONE)
            .divide(lastKey)
            .longValue();
  }

  /** Where the last point fits a long. */
  public long point(long key) {
    return key * narrowStride + extra(key);
  }

  /** A key's point is the key times this, plus its {@link #extra}. */
  BigInteger stride() {
    return stride;
  }

  boolean hasExtras() {
    return strideFraction != 0;
  }

  long extra(long key) {
    return Unsigned.multiplyHigh(strideFraction, key);
  }
}
