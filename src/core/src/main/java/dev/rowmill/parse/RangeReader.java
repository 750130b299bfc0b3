package dev.rowmill.parse;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;

/** Reads the range of a number, date or timestamp, and fills in the type's defaults. */
final class RangeReader {
  private static final BigDecimal REAL_SPAN = BigDecimal.valueOf(1_000_000);

  /** 2000-01-01, and the days of thirty years from it. */
  private static final long FIRST_DAY = 10_957;

  private static final long SPAN_DAYS = 10_958;

  private final SpecMap column;
  private final ScalarType type;
  private final Optional<BigDecimal> min;
  private final Optional<BigDecimal> max;
  private final Optional<BigDecimal> step;
  private final Optional<Long> cardinality;

  RangeReader(SpecMap column, ScalarType type) {
    this.column = column;
    this.type = type;
    min = column.get("min", value -> value.valueOf(type));
    max = column.get("max", value -> value.valueOf(type));
    step = column.get("step", new Units(type, false, BigDecimal.ZERO)::distance);
    cardinality = column.get("cardinality", SpecValue::count);
  }

  /** Whether the spec says how many values there are. */
  boolean isSized() {
    return max.isPresent() || cardinality.isPresent();
  }

  /** A sequence with no maximum goes on for as long as its type does. */
  Optional<Domain.Range> read(boolean isSequence) {
    return column.build(() -> range(isSequence));
  }

  private Domain.Range range(boolean isSequence) {
    BigDecimal first = min.orElseGet(this::defaultMin);
    if (min.isEmpty() && max.isPresent() && max.get().compareTo(first) < 0) {
      throw new BadRequestException(
          "max is below the default min of " + type.show(first) + "; give a min");
    }
    if (max.isEmpty() && cardinality.isPresent() && (type.kind().isInteger() || step.isPresent())) {
      BigDecimal apart = step.orElse(BigDecimal.ONE);
      BadRequestException.checkRange("the cardinality", cardinality.get(), 1, Long.MAX_VALUE);
      BigDecimal last = first.add(apart.multiply(BigDecimal.valueOf(cardinality.get() - 1)));
      if (last.compareTo(type.greatest()) > 0) {
        throw new BadRequestException(
            String.format(
                Locale.ROOT,
                "%,d values from %s would pass %s, the greatest %s",
                cardinality.get(),
                type.show(first),
                type.show(type.greatest()),
                type));
      }
      return new Domain.Range(shown(first, apart), first, last, apart, cardinality.get());
    }
    BigDecimal last = max.isPresent() ? max.get() : defaultMax(first, isSequence);
    BigDecimal apart = step.isPresent() ? step.get() : defaultStep(first, last);
    if (type.kind().isReal() && step.isEmpty() && first.compareTo(last) <= 0) {
      // Bounds with more digits than the type holds are moved inward, onto the grid.
      BigDecimal inner = first.setScale(apart.scale(), RoundingMode.CEILING);
      first = inner.compareTo(last) <= 0 ? inner : first;
    }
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

  private BigDecimal defaultMin() {
    return type.kind().isTime() ? BigDecimal.valueOf(FIRST_DAY * unitsPerDay()) : BigDecimal.ZERO;
  }

  private BigDecimal defaultMax(BigDecimal first, boolean isSequence) {
    if (type.kind().isReal()) {
      return first.add(REAL_SPAN.max(first.abs())).min(type.greatest());
    }
    BigDecimal span =
        type.kind().isTime() && !isSequence
            ? BigDecimal.valueOf(SPAN_DAYS * unitsPerDay() - 1)
            : step.orElseGet(() -> defaultStep(first, first))
                .abs()
                .multiply(BigDecimal.valueOf(Domain.WIDE - 1));
    // Decimals are spread over their whole precision.
    return type.kind() == Kind.DECIMAL && !isSequence && step.isEmpty()
        ? type.greatest()
        : first.add(span).min(type.greatest()).setScale(type.heldScale(), RoundingMode.FLOOR);
  }

  /** For a float or double, the finest power of ten that keeps its values apart. */
  private BigDecimal defaultStep(BigDecimal first, BigDecimal last) {
    if (type.kind().isReal()) {
      BigDecimal ulp =
          Domain.Range.ulp(
              type, first, first.signum() == 0 && last.signum() == 0 ? BigDecimal.ONE : last);
      return BigDecimal.ONE.scaleByPowerOfTen(ulp.precision() - ulp.scale());
    }
    int digits = Math.max(first.stripTrailingZeros().scale(), last.stripTrailingZeros().scale());
    return BigDecimal.ONE.movePointLeft(
        type.kind() == Kind.TIMESTAMP
            ? ScalarType.timestamp(max.isPresent() ? digits : first.stripTrailingZeros().scale())
                .scale()
            : type.scale());
  }

  private long unitsPerDay() {
    return type.kind() == Kind.DATE ? 1 : ScalarType.SECONDS_PER_DAY;
  }
}
