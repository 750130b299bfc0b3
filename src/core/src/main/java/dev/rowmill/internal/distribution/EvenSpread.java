package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Domain;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** Spreads keys evenly over the points from 0 to a last one, both included, without a division. */
public final class EvenSpread {
  /** A stride near a fraction with a denominator up to this leaves some remainders out. */
  private static final int SMALL_DENOMINATORS = 1 << 12;

  private final long lastKey;
  private final long narrowStride;
  private final BigInteger stride;

  /**
   * The 64 bits after the stride's point, rounded up so that the last key reaches the last point.
   */
  private final long strideFraction;

  /** A key's point moves up by less than this, by a hash of the key; or not at all, if it is 0. */
  private final long jitter;

  public EvenSpread(BigInteger lastPoint, long cardinality) {
    this(lastPoint, cardinality, false);
  }

  private EvenSpread(BigInteger lastPoint, long cardinality, boolean needsEvenLowBits) {
    lastKey = Math.max(1, cardinality - 1);
    BigInteger gaps = BigInteger.valueOf(lastKey);
    BigInteger[] strideAndRest = lastPoint.divideAndRemainder(gaps);
    stride = strideAndRest[0];
    narrowStride = stride.longValue();
    strideFraction =
        strideAndRest[1]
            .shiftLeft(Long.SIZE)
            .add(gaps)
            .subtract(BigInteger.ONE)
            .divide(gaps)
            .longValue();
    jitter =
        needsEvenLowBits && isNearlyRational(strideFraction)
            ? stride.min(BigInteger.valueOf(Domain.WIDE)).longValue()
            : 0;
  }

  /**
   * The keys of a range. One that is thinned out must not show it in the low bits of its points.
   */
  public static EvenSpread of(Domain.Range range) {
    return new EvenSpread(range.steps(), range.cardinality(), range.isThinned());
  }

  public boolean hasJitter() {
    return jitter != 0;
  }

  /** Where the last point fits a long. */
  public long point(long key) {
    return key * narrowStride + extra(key);
  }

  /** A key's point is the key times this, plus its {@link #extra}. */
  public BigInteger stride() {
    return stride;
  }

  public boolean hasExtras() {
    return strideFraction != 0 || jitter != 0;
  }

  public long extra(long key) {
    long extra = Unsigned.multiplyHigh(strideFraction, key);
    return jitter == 0 || key == 0 || key == lastKey
        ? extra
        : extra + Unsigned.multiplyHigh(RandomBits.redraw(key), jitter);
  }

  private static boolean isNearlyRational(long fraction) {
    return LongStream.rangeClosed(1, SMALL_DENOMINATORS)
        .anyMatch(denominator -> (denominator * fraction + (1L << 23)) >>> 24 == 0);
  }
}
