package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;

/** Chooses the source that computes a domain's values from its keys. */
public final class Domains {
  private Domains() {}

  /** The source of a domain whose values are not listed. */
  public static VectorSource computed(Domain domain, RandomBits bits, int capacity) {
    if (domain instanceof Domain.Range range) {
      return new RangePoints(range, capacity);
    }
    if (domain instanceof Domain.Logarithmic logarithmic) {
      return new LogarithmicPoints(logarithmic, capacity);
    }
    if (domain instanceof Domain.Monthly monthly) {
      return new MonthlyPoints(monthly, capacity);
    }
    if (domain instanceof Domain.Matching matching) {
      return new RegexTexts(matching, bits, capacity);
    }
    if (domain instanceof Domain.Reals reals) {
      return new ScatteredReals(reals, bits, capacity);
    }
    if (domain instanceof Domain.Strings strings) {
      return strings.type().kind() == Kind.STRING
          ? new DistinctLetters(strings, bits, capacity)
          : new DistinctBytes(strings, bits, capacity);
    }
    if (domain instanceof Domain.Patterned patterned) {
      return new PatternTexts(patterned, bits, capacity);
    }
    if (domain instanceof Domain.Uuids) {
      return new DistinctUuids(bits, capacity);
    }
    if (domain instanceof Domain.Faked faked) {
      return new FakedTexts(faked, bits, capacity);
    }
    throw new IllegalArgumentException("cannot compute " + domain.getClass());
  }
}
