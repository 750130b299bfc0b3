package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.Divisor;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Distribution;

/**
 * The parents of a forest's rows, in the order of a breadth-first walk. The children of row p start
 * at p times the fanout plus a jitter, so each has from one to about twice that many. A root gets
 * the key 0.
 */
public final class TreeSampler implements KeySampler {
  /** The fanout counts in units of this fraction. */
  private static final int FRACTION_BITS = 16;

  private final long roots;
  private final long fanout;
  private final Divisor perParent;

  public TreeSampler(Distribution.Tree tree) {
    roots = tree.roots();
    fanout = Math.round(Math.scalb(tree.fanout(), FRACTION_BITS));
    perParent = new Divisor(fanout);
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      long child = Math.max(0, rows[i] - roots);
      long high = perParent.divide(child);
      long near =
          (high << FRACTION_BITS) + perParent.divide((child - high * fanout) << FRACTION_BITS);
      // The parent is one of the three around it.
      keys[i] =
          near
              - ((child - firstChild(near, bits)) >>> 63)
              + ((firstChild(near + 1, bits) - child - 1) >>> 63);
    }
  }

  private long firstChild(long parent, RandomBits bits) {
    long one = 1L << FRACTION_BITS;
    // Each parent is left one child. With a whole fanout, the jitter's fraction is cut off.
    long jitter =
        parent == 0
            ? 0
            : Unsigned.multiplyHigh(bits.at(parent), fanout % one == 0 ? fanout : fanout - one);
    return (parent >> FRACTION_BITS) * fanout
        + (((parent & (one - 1)) * fanout + jitter) >> FRACTION_BITS);
  }
}
