package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.distribution.TimePoints;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What a spec says of a range, and the ranges that it leaves open. */
record RangeKeys(
    ScalarType type,
    Optional<BigDecimal> min,
    Optional<BigDecimal> max,
    Optional<BigDecimal> step,
    Optional<Long> cardinality) {

  private static final int MIN = 1;
  private static final int MAX = 2;
  private static final int STEP = 4;
  private static final int CARDINALITY = 8;
  private static final int SCALE = 16;

  static RangeKeys read(SpecMap column, ScalarType type) {
    return new RangeKeys(
        type,
        column.get("min", value -> value.valueOf(type)),
        column.get("max", value -> value.valueOf(type)),
        column.get("step", new Units(type, false, BigDecimal.ZERO)::distance),
        column.get("cardinality", SpecValue::count));
  }

  /** The fewest keys that mean this range under a distribution; all of them, if none do. */
  static RangeKeys fewestFor(Domain.Ordered range, Distribution how) {
    ScalarType type = range.type();
    boolean needsSize =
        how instanceof Distribution.Covering
            || how.draws()
                .flatMap(DistributionType::of)
                .filter(DistributionType::needsSize)
                .isPresent();
    IntFunction<RangeKeys> some =
        said ->
            new RangeKeys(
                type.kind().hasClock() && (said & SCALE) == 0 ? ScalarType.of(type.kind()) : type,
                Optional.of(range.min()).filter(min -> (said & MIN) != 0),
                Optional.of(range.max()).filter(max -> (said & MAX) != 0),
                Optional.of(range.step()).filter(step -> (said & STEP) != 0 && step.signum() > 0),
                Optional.of(range.cardinality()).filter(count -> (said & CARDINALITY) != 0));
    int all = MIN | MAX | STEP | CARDINALITY | SCALE;
    return IntStream.rangeClosed(0, all)
        .boxed()
        .sorted(Comparator.comparingInt(Integer::bitCount))
        .map(some::apply)
        .filter(keys -> (keys.isSized() || !needsSize) && keys.means(range, how))
        .findFirst()
        .orElseGet(() -> some.apply(all));
  }

  private boolean means(Domain.Ordered range, Distribution how) {
    Function<Domain.Ordered, List<Object>> settings =
        each ->
            List.of(
                each.getClass(),
                each.type().scale(),
                each.cardinality(),
                each.min().stripTrailingZeros(),
                each.max().stripTrailingZeros(),
                each.step().stripTrailingZeros());
    try {
      Values.Keyed read = values(how);
      return read.distribution().getClass() == how.getClass()
          && settings.apply((Domain.Ordered) read.domain()).equals(settings.apply(range));
    } catch (BadRequestException tooFew) {
      return false;
    }
  }

  /** The values that these keys mean under a distribution. A sequence that has no end goes on. */
  Values.Keyed values(Distribution how) {
    if (how.draws().orElse(null) instanceof Distribution.Curve) {
      return new Values.Keyed(CurveRange.of(this, how), how);
    }
    if (how.draws().orElse(null) instanceof Distribution.Quantiles quantiles) {
      return new Values.Keyed(QuantileRange.of(this, quantiles.values()), how);
    }
    return new Values.Keyed(
        range(how.isSequence()),
        !how.isSequence()
            ? how
            : isSized() ? new Distribution.Sequence() : new Distribution.OpenSequence());
  }

  boolean isSized() {
    return max.isPresent() || cardinality.isPresent();
  }

  /** The range, with the type's defaults for what is not given. */
  Domain.Range range(boolean isSequence) {
    return isCounted() ? countedFrom(first()) : between(first(), last(isSequence));
  }

  /** The range, where the step is so many months. */
  Domain.Monthly monthly(int months, boolean isSequence) {
    boolean isOpen = max.isEmpty() && (isSequence || cardinality.isPresent());
    Domain.Monthly every =
        Domain.Monthly.of(
            shown(first(), BigDecimal.ONE),
            first(),
            isOpen ? type.greatest() : last(false),
            months);
    long count = cardinality.orElse(every.cardinality());
    Checks.range("the cardinality of this range", count, 1, every.cardinality());
    BigDecimal last =
        !isOpen
            ? every.max()
            : BigDecimal.valueOf(
                TimePoints.of(every).valueOfKey().applyAsLong(count - 1), type.heldScale());
    return new Domain.Monthly(every.type(), first(), last, months, count);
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
    Checks.range("the cardinality", count, 1, Long.MAX_VALUE);
    BigDecimal last = first.add(apart.multiply(BigDecimal.valueOf(count - 1)));
    if (last.compareTo(type.greatest()) > 0) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d values from %s would pass %s, the greatest %s",
              count,
              Literals.show(type, first),
              Literals.show(type, type.greatest()),
              type));
    }
    return new Domain.Range(shown(first, apart), first, last, apart, count);
  }

  Domain.Range between(BigDecimal first, BigDecimal last) {
    if (min.isEmpty() && last.compareTo(first) < 0) {
      throw new BadRequestException(
          "max is below the default min of " + Literals.show(type, first) + "; give a min");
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
    return type.kind().hasClock()
        ? type.withDigits(
            Math.max(
                type.scale(),
                Math.max(first.stripTrailingZeros().scale(), apart.stripTrailingZeros().scale())))
        : type;
  }
}
