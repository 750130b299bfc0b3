package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.random.Divisor;
import java.math.RoundingMode;

/** Divides longs by a power of ten, with neither a branch nor the processor's slow division. */
final class Rounding {
  private final Divisor unit;

  /** What is added to a magnitude before its last digits are cut off. */
  private final long ifPositive;

  private final long ifNegative;

  /** The mode is HALF_UP, FLOOR or CEILING. */
  Rounding(long unit, RoundingMode mode) {
    this.unit = new Divisor(unit);
    long otherwise = mode == RoundingMode.HALF_UP ? unit / 2 : 0;
    ifPositive = mode == RoundingMode.CEILING ? unit - 1 : otherwise;
    ifNegative = mode == RoundingMode.FLOOR ? unit - 1 : otherwise;
  }

  /** Whether a unit can be added to each magnitude. */
  static boolean takes(NumberVector shape) {
    return shape.min() > Long.MIN_VALUE / 2 && shape.max() < Long.MAX_VALUE / 2;
  }

  long apply(long value) {
    long sign = value >> 63;
    long quotient =
        unit.divide((value ^ sign) - sign + ((ifPositive & ~sign) | (ifNegative & sign)));
    return (quotient ^ sign) - sign;
  }
}
