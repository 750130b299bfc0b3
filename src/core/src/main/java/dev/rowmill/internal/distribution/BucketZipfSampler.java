package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;

/**
 * Exact Zipf keys. Ranks (key + 1) are grouped into buckets the way floating-point numbers are: one
 * rank each below 256, then 128 buckets to an octave. Most of a bucket's weight is a rectangle that
 * its ranks share equally, and an alias table picks one of those. Or it picks the wedges on top of
 * them all, which are sampled by rejection, as in a ziggurat (Marsaglia and Tsang, 2000).
 *
 * <p>Costs one draw and two loads for over 99% of keys at exponent 1, and at most 256 KB.
 */
final class BucketZipfSampler implements KeySampler {
  private static final int OCTAVE_BITS = 7;
  private static final int BUCKETS_PER_OCTAVE = 1 << OCTAVE_BITS;

  private final long cardinality;
  private final double exponent;

  /** Bucket 0, whose only rank would be 0, stands for the wedges. */
  private final AliasTable rectangles;

  private final long[] shapes;
  private final AliasTable wedges;

  BucketZipfSampler(long cardinality, double exponent) {
    this.cardinality = cardinality;
    this.exponent = exponent;
    int lastWidthBits = Math.max(0, 63 - Long.numberOfLeadingZeros(cardinality) - OCTAVE_BITS);
    int lastBucket = lastWidthBits * BUCKETS_PER_OCTAVE + (int) (cardinality >>> lastWidthBits);
    double[] ofRectangles = new double[lastBucket + 1];
    double[] ofWedges = new double[lastBucket + 1];
    for (int bucket = 1; bucket <= lastBucket; bucket++) {
      double width = (double) (1L << widthBits(bucket));
      double floor = floor(bucket);
      ofRectangles[bucket] = floor * width;
      ofWedges[bucket] = (weight(firstRank(bucket)) - floor) * width;
      ofRectangles[0] += ofWedges[bucket];
    }
    rectangles = new AliasTable(ofRectangles);
    shapes = rectangles.outcomes(BucketZipfSampler::shape);
    wedges = new AliasTable(ofWedges);
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    bits.fill(rows, keys, count);
    for (int i = 0; i < count; i++) {
      keys[i] = keyInRectangle(keys[i]);
    }
    for (int i = nextWedge(keys, 0, count); i < count; i = nextWedge(keys, i + 1, count)) {
      keys[i] = keyInWedge(RandomBits.redraw(bits.at(rows[i])));
    }
  }

  /** The key that a draw picks in the rectangles; -1 if it falls in the wedges. */
  private long keyInRectangle(long draw) {
    return rank(rectangles.pick(draw, shapes), draw) - 1;
  }

  private static int nextWedge(long[] keys, int from, int count) {
    for (int i = from; i < count; i++) {
      if (keys[i] < 0) {
        return i;
      }
    }
    return count;
  }

  /** A rejected draw starts all over, so that the wedges get only their true weight. */
  private long keyInWedge(long draw) {
    int bucket = wedges.pick(draw);
    long rank = rank(shape(bucket), draw);
    long second = RandomBits.redraw(draw);
    double floor = floor(bucket);
    double height = floor + RandomBits.fraction(second) * (weight(firstRank(bucket)) - floor);
    if (rank <= cardinality && height < weight(rank)) {
      return rank - 1;
    }
    long third = RandomBits.redraw(second);
    long key = keyInRectangle(third);
    return key >= 0 ? key : keyInWedge(RandomBits.redraw(third));
  }

  /** The height of a bucket's rectangle. One that reaches past the last rank has none. */
  private double floor(int bucket) {
    long lastRank = firstRank(bucket) + ((1L << widthBits(bucket)) - 1);
    return lastRank > cardinality ? 0 : weight(lastRank);
  }

  private double weight(long rank) {
    // Unlike Math, StrictMath gives the same bits on every JVM.
    return exponent == 1 ? 1.0 / rank : 1 / StrictMath.pow((double) rank, exponent);
  }

  /**
   * The eight bits that a bucket's ranks start with, at the top; and at the bottom, how far to
   * shift them down.
   */
  private static long shape(int bucket) {
    int shift = Long.SIZE - Byte.SIZE - widthBits(bucket);
    return firstRank(bucket) << shift | shift;
  }

  /** The bucket tells little of the draw, and one multiplication spreads the rest. */
  private static long rank(long shape, long draw) {
    return (shape ^ ((draw * RandomBits.GOLDEN) >>> Byte.SIZE)) >>> shape;
  }

  private static int widthBits(int bucket) {
    return Math.max(0, (bucket >>> OCTAVE_BITS) - 1);
  }

  private static long firstRank(int bucket) {
    int bits = widthBits(bucket);
    return (long) (bucket - (bits << OCTAVE_BITS)) << bits;
  }
}
