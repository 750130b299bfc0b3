package dev.rowmill.distribution;

import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Distribution;

/**
 * Picks keys in [0, cardinality). Immutable, so columns with their own random bits can share one.
 */
public interface KeySampler {
  static KeySampler of(Distribution distribution, long cardinality) {
    return distribution instanceof Distribution.Zipf zipf
        ? new BucketZipfSampler(cardinality, zipf.exponent())
        : new LemireUniformSampler(cardinality);
  }

  /** Sets the first {@code count} keys, each from its row number and the bits alone. */
  void sample(RandomBits bits, long[] rows, long[] keys, int count);
}
