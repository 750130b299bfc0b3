package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.time.Months;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Reads and writes bounds and parameters in a column's own units.
 *
 * @param type that of the points; a double for plain numbers
 * @param areDurations whether points too are durations, as the offsets of a timestamp are
 * @param origin what lognormal and exponential count from: 0, or for times the minimum
 */
record Units(ScalarType type, boolean areDurations, BigDecimal origin) {
  static final Units NUMBERS = ofOffsets(false);

  /** For a range that starts there, unless a curve moves its start. */
  static Units of(ScalarType type, BigDecimal min) {
    return type.kind().isTime() ? new Units(type, false, min) : NUMBERS;
  }

  static Units ofOffsets(boolean areDurations) {
    return new Units(ScalarType.DOUBLE, areDurations, BigDecimal.ZERO);
  }

  Units from(BigDecimal otherOrigin) {
    return new Units(type, areDurations, otherOrigin);
  }

  BigDecimal read(DistributionType.Unit unit, SpecValue value) {
    return switch (unit) {
      case NUMBER -> value.number();
      case COUNT -> BigDecimal.valueOf(value.count());
      case SHARE -> Literals.shortest(value.share());
      case POINT -> point(value);
      case DISTANCE -> distance(value);
      case FROM_ORIGIN -> fromOrigin(value);
    };
  }

  /** The text or number that {@link #read} takes for this one. */
  Object write(DistributionType.Unit unit, BigDecimal number) {
    BigDecimal plain = number.stripTrailingZeros();
    if (unit == DistributionType.Unit.SHARE) {
      return plain.movePointRight(2).toPlainString() + "%";
    }
    if (unit == DistributionType.Unit.POINT && type.kind().isTime()) {
      return Literals.show(type, plain);
    }
    if (unit.isInColumnsUnit() && (areDurations || type.kind().hasClock())) {
      return plain.toPlainString() + "s";
    }
    return plain.scale() <= 0 && plain.scale() > -ScalarType.MAX_PRECISION
        ? plain.toBigInteger()
        : plain;
  }

  /** An offset of months and a rest, which have one sign. */
  Object writeOffset(int months, BigDecimal rest) {
    return months == 0
        ? write(DistributionType.Unit.DISTANCE, rest)
        : months
            + "mo"
            + (rest.signum() == 0 ? "" : write(DistributionType.Unit.DISTANCE, rest.abs()));
  }

  BigDecimal point(SpecValue value) {
    return areDurations ? distance(value) : value.valueOf(type);
  }

  /** For a date, a plain number counts days. A month has its mean length. */
  BigDecimal distance(SpecValue value) {
    if (areDurations || type.kind().hasClock()) {
      return meanSeconds(value);
    }
    if (type.kind().isInteger()) {
      Literals.refusePointForThousands(value.text());
    }
    if (type.kind() == Kind.DATE && value.word().matches(".*\\d ?m")) {
      throw new BadRequestException(
          Literals.quote(value.text()) + " is ambiguous: " + Times.AMBIGUOUS_M);
    }
    return type.kind() == Kind.DATE && value.hasUnit()
        ? meanSeconds(value)
            .divide(BigDecimal.valueOf(ScalarType.SECONDS_PER_DAY), MathContext.DECIMAL64)
        : value.number();
  }

  /** The distance from the origin, which for times can also be given as a point. */
  BigDecimal fromOrigin(SpecValue value) {
    if (!type.kind().isTime() || !value.isDate()) {
      return distance(value);
    }
    if (point(value).compareTo(origin) <= 0) {
      throw new BadRequestException(
          "this curve starts at min, which is "
              + Literals.show(type, origin)
              + "; give an earlier min");
    }
    return point(value).subtract(origin);
  }

  /** The months of a column's step; 0 if it has none, or the step is in other units. */
  static int monthsOfStep(SpecMap column, ScalarType type) {
    if (!type.kind().isTime()) {
      return 0;
    }
    return column
        .get(
            "step",
            value -> {
              Times.Span step =
                  value.hasUnit()
                      ? Times.duration(value.text())
                      : new Times.Span(0, BigDecimal.ZERO);
              if (step.months() != 0
                  && (step.months() < 0
                      || step.seconds().signum() != 0
                      || !type.kind().hasDate())) {
                throw new BadRequestException(
                    "a step of months or years needs a date, must be above 0, and takes no other unit beside them");
              }
              if (step.months() > 0
                  && column
                      .peek("min")
                      .filter(min -> !min.isComputed() && Times.isAnotherDayInUtc(min.text()))
                      .isPresent()) {
                throw new BadRequestException(
                    "months are counted in UTC, where min is on another day; leave its offset out, or use the type datetime for local months");
              }
              return step.months();
            })
        .orElse(0);
  }

  private static BigDecimal meanSeconds(SpecValue value) {
    Times.Span span = Times.duration(value.text());
    return Months.meanSeconds(span.seconds(), span.months());
  }
}
