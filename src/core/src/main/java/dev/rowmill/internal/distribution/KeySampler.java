package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import org.jspecify.annotations.Nullable;

/**
 * Picks keys in [0, cardinality). Those of the static methods are immutable, so columns can share
 * one.
 */
public interface KeySampler {
  /** Each row draws by itself. A curve needs the range whose values it is over. */
  static KeySampler of(Distribution.Drawn drawn, long cardinality, Domain.@Nullable Ordered range) {
    if (drawn.isUniform()) {
      return new LemireUniformSampler(cardinality);
    }
    if (drawn instanceof Distribution.Quantiles few && few.cardinality() > 0) {
      return new LevelSampler(
          Staircase.of(drawn, cardinality, range),
          new LemireUniformSampler(few.cardinality()),
          few.cardinality());
    }
    return drawn instanceof Distribution.Zipf zipf
        ? new BucketZipfSampler(cardinality, zipf.exponent())
        : new StaircaseSampler(Staircase.of(drawn, cardinality, range));
  }

  static KeySampler weighted(double[] weights) {
    return new StaircaseSampler(Staircase.ofKeys(weights));
  }

  /** Keys that never decrease over that many rows. */
  static KeySampler sorted(
      Distribution.Drawn drawn, long cardinality, Domain.@Nullable Ordered range, long rows) {
    if (drawn instanceof Distribution.Quantiles few && few.cardinality() > 0) {
      return new LevelSampler(
          Staircase.of(drawn, cardinality, range),
          sorted(new Distribution.Uniform(), few.cardinality(), null, rows),
          few.cardinality());
    }
    return new QuantileSampler(Staircase.of(drawn, cardinality, range), rows);
  }

  /** Sets the first {@code count} keys, each from its row number and the bits alone. */
  void sample(RandomBits bits, long[] rows, long[] keys, int count);
}
