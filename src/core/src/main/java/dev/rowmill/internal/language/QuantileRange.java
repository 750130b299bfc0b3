package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;

/** The range under the distribution {@code quantiles}. It cuts them only where a bound is given. */
public final class QuantileRange {
  private QuantileRange() {}

  static Domain.Range of(RangeKeys keys, List<BigDecimal> quantiles) {
    ScalarType type = keys.type();
    BigDecimal first = keys.min().orElseGet(() -> held(type, quantiles.get(0), RoundingMode.FLOOR));
    BigDecimal last =
        keys.max()
            .orElseGet(() -> held(type, quantiles.get(quantiles.size() - 1), RoundingMode.CEILING));
    if (keys.step().isPresent()) {
      return keys.between(
          first, keys.max().orElseGet(() -> nearest(type, last, first, keys.step().get())));
    }
    if (!type.kind().isReal()) {
      return keys.between(first, last);
    }
    BigDecimal finest = CurveGrids.finestRange(type, first, last).step();
    if (isBlurred(quantiles, finest) && first.compareTo(last) < 0) {
      throw new BadRequestException(
          "over so wide a range, the values of a "
              + type
              + " are "
              + finest.stripTrailingZeros()
              + " apart, which is more than some quantiles are; split the range into cases");
    }
    return keys.between(
        keys.min().orElseGet(() -> nearest(type, first, BigDecimal.ZERO, finest)),
        keys.max().orElseGet(() -> nearest(type, last, BigDecimal.ZERO, finest)));
  }

  /** Whether floats or doubles that span these quantiles can tell them apart. */
  public static boolean fits(ScalarType type, List<BigDecimal> quantiles) {
    return !isBlurred(
        quantiles,
        CurveGrids.finestRange(type, quantiles.get(0), quantiles.get(quantiles.size() - 1)).step());
  }

  /** Whether more than a hundredth of the quantiles are nearer to the next than a step. */
  private static boolean isBlurred(List<BigDecimal> quantiles, BigDecimal step) {
    long blurred =
        IntStream.range(1, quantiles.size())
            .mapToObj(i -> quantiles.get(i).subtract(quantiles.get(i - 1)))
            .filter(width -> width.signum() > 0 && width.compareTo(step) < 0)
            .count();
    return 100 * blurred > quantiles.size();
  }

  /** The point of a grid that is nearest to a number, within the type. */
  private static BigDecimal nearest(
      ScalarType type, BigDecimal number, BigDecimal origin, BigDecimal apart) {
    return apart.signum() <= 0
        ? number
        : CurveGrids.onGrid(number, origin, apart, RoundingMode.HALF_UP)
            .max(type.least())
            .min(type.greatest());
  }

  /** A number with no more digits than the type holds. */
  private static BigDecimal held(ScalarType type, BigDecimal number, RoundingMode rounding) {
    return type.kind().isReal() ? number : number.setScale(type.heldScale(), rounding);
  }
}
