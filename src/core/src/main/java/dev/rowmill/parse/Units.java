package dev.rowmill.parse;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Times;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Reads the parameters of a curve in a column's own units.
 *
 * @param type that of the points; a double for plain numbers
 * @param areDurations whether points too are durations, as the offsets of a timestamp are
 * @param origin what lognormal and exponential count from: 0, or for times the minimum
 */
record Units(ScalarType type, boolean areDurations, BigDecimal origin) {
  /** For a range that starts there, unless a curve moves its start. */
  static Units of(ScalarType type, BigDecimal min) {
    return type.kind().isTime() ? new Units(type, false, min) : ofOffsets(false);
  }

  static Units ofOffsets(boolean areDurations) {
    return new Units(ScalarType.DOUBLE, areDurations, BigDecimal.ZERO);
  }

  BigDecimal point(SpecValue value) {
    return areDurations ? distance(value) : value.valueOf(type);
  }

  /** For a date, a plain number counts days. */
  BigDecimal distance(SpecValue value) {
    if (areDurations || type.kind() == Kind.TIMESTAMP) {
      return Times.duration(value.text());
    }
    if (type.kind().isInteger()) {
      Literals.refusePointForThousands(value.text());
    }
    if (type.kind() == Kind.DATE && value.word().matches(".*\\d ?m")) {
      throw new BadRequestException(
          Literals.quote(value.text()) + " is ambiguous: " + Times.AMBIGUOUS_M);
    }
    return type.kind() == Kind.DATE && value.hasUnit()
        ? Times.duration(value.text())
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
          "this curve starts at min, which is " + type.show(origin) + "; give an earlier min");
    }
    return point(value).subtract(origin);
  }
}
