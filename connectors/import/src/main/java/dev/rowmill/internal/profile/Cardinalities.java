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

  /** The chance that a value comes up, where that many rows are expected for it. */
  static double chance(double rows) {
    return -Math.expm1(-rows);
  }

  /** The same in a sorted column, whose rows each take a slice of their own. */
  static double chanceInOrder(double rows) {
    return rows < 1 ? rows - Math.pow(rows, 3) / 6 : 1 - Math.pow(Math.max(0, 2 - rows), 3) / 6;
  }

  /** Nothing, where any large number will do. */
  static OptionalLong toSee(long distinct, DoubleUnaryOperator seenAmong) {
    if (seenAmong.applyAsDouble((double) MANY) <= distinct * (1 + TOLERANCE)) {
      return OptionalLong.empty();
    }
    long low = Math.max(1, distinct);
    long enough = low;
    while (enough < MANY && seenAmong.applyAsDouble((double) enough) < distinct - 0.5) {
      enough *= 2;
    }
    for (long high = enough; high - low > low / 1000; ) {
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
