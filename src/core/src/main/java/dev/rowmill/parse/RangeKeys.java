package dev.rowmill.parse;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** What a spec says of a range, and the ranges that it leaves open. */
record RangeKeys(
    ScalarType type,
    Optional<BigDecimal> min,
    Optional<BigDecimal> max,
    Optional<BigDecimal> step,
    Optional<Long> cardinality) {

  static RangeKeys read(SpecMap column, ScalarType type) {
    return new RangeKeys(
        type,
        column.get("min", value -> value.valueOf(type)),
        column.get("max", value -> value.valueOf(type)),
        column.get("step", new Units(type, false, BigDecimal.ZERO)::distance),
        column.get("cardinality", SpecValue::count));
  }

  /** With the type's defaults for what is not given. */
  Domain.Range range(boolean isSequence) {
    return isCounted() ? countedFrom(first()) : between(first(), last(isSequence));
  }

  BigDecimal first() {
    return min.orElseGet(() -> DefaultRanges.min(type));
  }

  BigDecimal last(boolean isSequence) {
    return max.orElseGet(() -> DefaultRanges.max(type, first(), step, isSequence));
  }

  /** Whether the cardinality says where the values end. */
  boolean isCounted() {
    return max.isEmpty()
        && cardinality.isPresent()
        && (type.kind().isInteger() || step.isPresent());
  }

  Domain.Range countedFrom(BigDecimal first) {
    long count = cardinality.orElseThrow();
    BigDecimal apart = step.orElse(BigDecimal.ONE);
    BadRequestException.checkRange("the cardinality", count, 1, Long.MAX_VALUE);
    BigDecimal last = first.add(apart.multiply(BigDecimal.valueOf(count - 1)));
    if (last.compareTo(type.greatest()) > 0) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d values from %s would pass %s, the greatest %s",
              count,
              type.show(first),
              type.show(type.greatest()),
              type));
    }
    return new Domain.Range(shown(first, apart), first, last, apart, count);
  }

  Domain.Range between(BigDecimal first, BigDecimal last) {
    if (min.isEmpty() && last.compareTo(first) < 0) {
      throw new BadRequestException(
          "max is below the default min of " + type.show(first) + "; give a min");
    }
    if (type.kind().isReal() && step.isEmpty()) {
      // Bounds with more digits than the type holds are moved inward, onto the grid.
      Domain.Range finest = CurveGrids.finestRange(type, first, last);
      return between(finest.min(), last, finest.step());
    }
    return between(
        first, last, step.orElseGet(() -> DefaultRanges.step(type, first, max.orElse(first))));
  }

  Domain.Range between(BigDecimal first, BigDecimal last, BigDecimal apart) {
    Domain.Range every = Domain.Range.of(shown(first, apart), first, last, apart);
    return cardinality.isEmpty()
        ? every
        : new Domain.Range(every.type(), every.min(), every.max(), apart, cardinality.get());
  }

  /** A timestamp shows as many digits as its values need. */
  private ScalarType shown(BigDecimal first, BigDecimal apart) {
    return type.kind() == Kind.TIMESTAMP
        ? ScalarType.timestamp(
            Math.max(first.stripTrailingZeros().scale(), apart.stripTrailingZeros().scale()))
        : type;
  }
}
