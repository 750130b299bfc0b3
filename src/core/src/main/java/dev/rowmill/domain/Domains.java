package dev.rowmill.domain;

import dev.rowmill.batch.VectorSource;
import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Domain;

/** Chooses the source that computes a domain's values from its keys. */
public final class Domains {
  private Domains() {}

  public static VectorSource computed(Domain domain, RandomBits bits, int capacity) {
    if (domain instanceof Domain.Integers integers) {
      return new ConsecutiveIntegers(integers, capacity);
    }
    if (domain instanceof Domain.Reals reals) {
      return new ScatteredReals(reals, bits, capacity);
    }
    return new DistinctLetters((Domain.Letters) domain, bits, capacity);
  }
}
