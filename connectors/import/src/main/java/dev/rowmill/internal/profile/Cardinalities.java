package dev.rowmill.internal.profile;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;

/** How many values a column must choose among, so that as many come up as the data has. */
final class Cardinalities {
  private static final long MANY = 1L << 50;

  /** Within this share, a count is as good as met. */
  static final double TOLERANCE = 0.015;

  private Cardinalities() {}

  /** The values that come up in that many rows which choose evenly. */
  static double seen(double values, double rows) {
    return values <= 1
        ? Math.min(values, rows)
        : -values * Math.expm1(rows * Math.log1p(-1 / values));
  }

  /** Nothing, where any large number will do. */
  static OptionalLong toSee(long distinct, DoubleUnaryOperator seenAmong) {
    if (seenAmong.applyAsDouble((double) MANY) <= distinct * (1 + TOLERANCE)) {
      return OptionalLong.empty();
    }
    long low = Math.max(1, distinct);
    for (long high = MANY; low < high; ) {
      long middle = (low + high) / 2;
      if (seenAmong.applyAsDouble((double) middle) < distinct - 0.5) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return OptionalLong.of(BigDecimal.valueOf(low).round(new MathContext(3)).longValue());
  }
}
