package dev.rowmill.internal.domain;

import dev.rowmill.spec.Domain;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the double nearest to a point of a range without BigDecimal: as a whole number times a
 * power of ten that is held in two doubles (Dekker, "A floating-point technique for extending the
 * available precision", 1971).
 */
final class DecimalGrid {
  /** Beyond this, the second double or the product would leave the normal range. */
  private static final int GREATEST_EXPONENT = 280;

  private final long first;
  private final long step;
  private final double unit;
  private final double unitError;

  private DecimalGrid(long first, long step, BigDecimal unit) {
    this.first = first;
    this.step = step;
    this.unit = unit.doubleValue();
    unitError = unit.subtract(new BigDecimal(this.unit)).doubleValue();
  }

  /** Empty if the points have too many digits, or an extreme exponent. */
  static Optional<DecimalGrid> of(Domain.Range range) {
    int scale =
        Stream.of(range.min(), range.step())
            .filter(number -> number.signum() != 0)
            .mapToInt(number -> number.stripTrailingZeros().scale())
            .max()
            .orElse(0);
    List<BigInteger> whole =
        Stream.of(range.min(), range.step(), range.max())
            .map(number -> number.movePointRight(scale).toBigInteger())
            .toList();
    return Math.abs(scale) > GREATEST_EXPONENT
            || whole.stream().anyMatch(number -> number.bitLength() > Long.SIZE - 2)
        ? Optional.empty()
        : Optional.of(
            new DecimalGrid(
                whole.get(0).longValue(),
                whole.get(1).longValue(),
                BigDecimal.ONE.scaleByPowerOfTen(-scale)));
  }

  /** NaN where the point is too near the middle between two doubles to tell. */
  double nearest(long point) {
    long whole = first + point * step;
    double rounded = (double) whole;
    double product = rounded * unit;
    double error =
        Math.fma(rounded, unit, -product)
            + (rounded * unitError + (double) (whole - (long) rounded) * unit);
    double doubt = Math.abs(product) * 0x1p-90;
    double sum = product + (error + doubt);
    return sum == product + (error - doubt) ? sum : Double.NaN;
  }
}
