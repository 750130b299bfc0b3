package dev.rowmill.distribution;

import dev.rowmill.random.RandomBits;

/**
 * Exact Zipf keys by rejection from a staircase. Ranks (key + 1) are grouped into buckets the way
 * floating-point numbers are: one rank each below 256, then 128 buckets to an octave. An alias
 * table picks a bucket as if all its ranks weighed as much as its first; a rank in it is then
 * accepted with the ratio of its true weight to that.
 *
 * <p>Costs one draw and one load for 99% of keys at exponent 1, and at most 64 KB.
 */
final class BucketZipfSampler implements KeySampler {
  private static final int OCTAVE_BITS = 7;
  private static final int BUCKETS_PER_OCTAVE = 1 << OCTAVE_BITS;

  /** The widest bucket takes 55 bits of a draw, which leaves these for the acceptance test. */
  private static final int SQUEEZE_BITS = 9;

  private final long cardinality;
  private final double exponent;
  private final AliasTable buckets;

  /** Acceptance bits under this pass for every rank. */
  private final long squeeze;

  BucketZipfSampler(long cardinality, double exponent) {
    this.cardinality = cardinality;
    this.exponent = exponent;
    int lastWidthBits = Math.max(0, 63 - Long.numberOfLeadingZeros(cardinality) - OCTAVE_BITS);
    int lastBucket = lastWidthBits * BUCKETS_PER_OCTAVE + (int) (cardinality >>> lastWidthBits);
    double[] weights = new double[lastBucket + 1];
    for (int bucket = 1; bucket <= lastBucket; bucket++) {
      weights[bucket] = weight((double) firstRank(bucket)) * (double) (1L << widthBits(bucket));
    }
    buckets = new AliasTable(weights);
    double leastRatio = lastWidthBits == 0 ? 1 : weight(1 + 1.0 / BUCKETS_PER_OCTAVE);
    squeeze = (long) (leastRatio * (1 << SQUEEZE_BITS));
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    bits.fill(rows, keys, count);
    for (int i = 0; i < count; i++) {
      keys[i] = key(keys[i]);
    }
  }

  private long key(long draw) {
    int bucket = buckets.pick(draw);
    // The bucket tells little of the draw, and one multiplication spreads the rest.
    long second = (draw ^ (draw >>> 32)) * RandomBits.GOLDEN;
    long first = firstRank(bucket);
    long rank = first + (second & ((1L << widthBits(bucket)) - 1));
    return rank <= cardinality && acceptanceBits(second) < squeeze
        ? rank - 1
        : testOrRetry(first, rank, second);
  }

  private long testOrRetry(long first, long rank, long second) {
    long third = RandomBits.redraw(second);
    double acceptance =
        (acceptanceBits(second) + (double) (third >>> 11) * 0x1p-53) / (1 << SQUEEZE_BITS);
    boolean accepted =
        rank <= cardinality && (rank == first || acceptance < weight((double) rank / first));
    return accepted ? rank - 1 : key(RandomBits.redraw(third));
  }

  private double weight(double rank) {
    // Unlike Math, StrictMath gives the same bits on every JVM.
    return 1 / StrictMath.pow(rank, exponent);
  }

  private static int acceptanceBits(long second) {
    return (int) (second >>> (Long.SIZE - SQUEEZE_BITS));
  }

  private static int widthBits(int bucket) {
    int bits = (bucket >>> OCTAVE_BITS) - 1;
    return bits & ~(bits >> 31);
  }

  private static long firstRank(int bucket) {
    int bits = widthBits(bucket);
    return (long) (bucket - (bits << OCTAVE_BITS)) << bits;
  }
}
