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

  /** Brings a power of ten beyond that back, and changes none of its bits. */
  private static final double RESCALING = 0x1p256;

  private final long first;
  private final long step;
  private final double unit;
  private final double unitError;

  /** What undoes any rescaling of the unit. */
  private final double factor;

  private DecimalGrid(long first, long step, int scale) {
    this.first = first;
    this.step = step;
    factor = Math.abs(scale) <= GREATEST_EXPONENT ? 1 : scale < 0 ? RESCALING : 1 / RESCALING;
    BigDecimal exact = new BigDecimal(1 / factor).scaleByPowerOfTen(-scale);
    unit = exact.doubleValue();
    unitError = exact.subtract(new BigDecimal(unit)).doubleValue();
  }

  /** The grid of a range; empty if its points have too many digits. */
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
    return whole.stream().anyMatch(number -> number.bitLength() > Long.SIZE - 2)
        ? Optional.empty()
        : Optional.of(new DecimalGrid(whole.get(0).longValue(), whole.get(1).longValue(), scale));
  }

  /** NaN where the point is too near the middle between two doubles to tell, or is subnormal. */
  double nearest(long point) {
    long whole = first + point * step;
    double rounded = (double) whole;
    double product = rounded * unit;
    double error =
        Math.fma(rounded, unit, -product)
            + (rounded * unitError + (double) (whole - (long) rounded) * unit);
    double doubt = Math.abs(product) * 0x1p-90;
    double sum = product + (error + doubt);
    boolean isNormal = Math.abs(sum * factor) > Double.MIN_NORMAL || whole == 0;
    return sum == product + (error - doubt) && isNormal ? sum * factor : Double.NaN;
  }
}
