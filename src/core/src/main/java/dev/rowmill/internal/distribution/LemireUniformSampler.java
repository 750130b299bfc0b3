package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;

/**
 * Uniform keys by one multiplication, and for a huge cardinality a rare redraw (Lemire, "Fast
 * Random Integer Generation in an Interval", 2019).
 */
final class LemireUniformSampler implements KeySampler {
  /** Up to here, no key is likelier than another by more than 2^-32 of its chance. */
  private static final long NEEDS_NO_REDRAW = 1L << 31;

  private final long cardinality;
  private final long rejectBelow;

  LemireUniformSampler(long cardinality) {
    this.cardinality = cardinality;
    rejectBelow = Long.remainderUnsigned(-cardinality, cardinality);
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    if (cardinality <= NEEDS_NO_REDRAW) {
      long doubled = 2 * cardinality;
      for (int i = 0; i < count; i++) {
        keys[i] = Math.multiplyHigh(bits.at(rows[i]) >>> 1, doubled);
      }
      return;
    }
    bits.fill(rows, keys, count);
    for (int i = 0; i < count; i++) {
      long draw = keys[i];
      // An inner loop here would keep the JIT from unrolling this one.
      if (isRejected(draw)) {
        draw = redraw(draw);
      }
      keys[i] = Unsigned.multiplyHigh(draw, cardinality);
    }
  }

  private long redraw(long draw) {
    do {
      draw = RandomBits.redraw(draw);
    } while (isRejected(draw));
    return draw;
  }

  private boolean isRejected(long draw) {
    return Long.compareUnsigned(draw * cardinality, rejectBelow) < 0;
  }
}
