package dev.rowmill.internal.domain;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** The bounds and the step of a number, date or timestamp whose spec leaves them out. */
public final class DefaultRanges {
  private static final BigDecimal REAL_SPAN = BigDecimal.valueOf(1_000_000);

  /** 2000-01-01, and the days of thirty years from it. */
  private static final long FIRST_DAY = 10_957;

  private static final long SPAN_DAYS = 10_958;

  private DefaultRanges() {}

  public static BigDecimal min(ScalarType type) {
    return type.kind().hasDate()
        ? BigDecimal.valueOf(FIRST_DAY * unitsPerDay(type))
        : BigDecimal.ZERO;
  }

  public static BigDecimal max(
      ScalarType type, BigDecimal min, Optional<BigDecimal> step, boolean isSequence) {
    if (type.kind().isReal()) {
      BigDecimal max = min.add(REAL_SPAN.max(min.abs())).min(type.greatest());
      return step.map(apart -> max.min(CurveGrids.reachOfStep(type, apart)).max(min)).orElse(max);
    }
    BigDecimal span =
        type.kind().isTime() && !isSequence
            ? BigDecimal.valueOf(SPAN_DAYS * unitsPerDay(type) - 1)
            : step.orElseGet(() -> step(type, min, min))
                .abs()
                .multiply(BigDecimal.valueOf(Domain.WIDE - 1));
    // Decimals are spread over their whole precision.
    return type.kind() == Kind.DECIMAL && !isSequence && step.isEmpty()
        ? type.greatest()
        : min.add(span).min(type.greatest()).setScale(type.heldScale(), RoundingMode.FLOOR);
  }

  /** The type's finest between these bounds; for a timestamp, as many digits as they have. */
  public static BigDecimal step(ScalarType type, BigDecimal min, BigDecimal max) {
    if (type.kind().isReal()) {
      return CurveGrids.finestStep(type, min, max);
    }
    int digits = Math.max(min.stripTrailingZeros().scale(), max.stripTrailingZeros().scale());
    return BigDecimal.ONE.movePointLeft(
        type.kind().hasClock() ? type.withDigits(digits).scale() : type.scale());
  }

  private static long unitsPerDay(ScalarType type) {
    return type.kind() == Kind.DATE ? 1 : ScalarType.SECONDS_PER_DAY;
  }
}
