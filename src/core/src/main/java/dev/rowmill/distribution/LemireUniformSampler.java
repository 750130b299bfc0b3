package dev.rowmill.distribution;

import dev.rowmill.random.RandomBits;
import dev.rowmill.random.Unsigned;

/**
 * Unbiased uniform keys by one multiplication, and a rare redraw (Lemire, "Fast Random Integer
 * Generation in an Interval", 2019).
 */
final class LemireUniformSampler implements KeySampler {
  private final long cardinality;
  private final long rejectBelow;

  LemireUniformSampler(long cardinality) {
    this.cardinality = cardinality;
    rejectBelow = Long.remainderUnsigned(-cardinality, cardinality);
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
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
