package dev.rowmill.internal.distribution;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Chooses grids that are fine enough for a curve, and leaves those that are as they are. */
public final class CurveGrids {
  /** The {@link CurveShape#resolution} beyond which a grid does not show in the values. */
  private static final double FINE = 1e8;

  private static final double FINE_FOR_FLOATS = 1e5;

  /** Times keep whole seconds for as long as those show the curve's shape. */
  private static final double FINE_FOR_TIMES = 10;

  private CurveGrids() {}

  /** The finest power of ten that keeps floats or doubles apart between these bounds. */
  public static BigDecimal finestStep(ScalarType type, BigDecimal min, BigDecimal max) {
    BigDecimal ulp =
        Literals.ulp(type, min, min.signum() == 0 && max.signum() == 0 ? BigDecimal.ONE : max);
    return BigDecimal.ONE.scaleByPowerOfTen(ulp.precision() - ulp.scale());
  }

  /** How far from 0 a type's values can lie a step apart. */
  public static BigDecimal reachOfStep(ScalarType type, BigDecimal step) {
    if (!type.kind().isReal() || step.signum() <= 0) {
      return type.greatest();
    }
    double widestUlp = Math.scalb(1.0, Math.getExponent(Math.nextDown(step.doubleValue())));
    BigDecimal limit =
        new BigDecimal(widestUlp)
            .multiply(BigDecimal.valueOf(1L << (type.kind() == Kind.FLOAT ? 24 : 53)));
    return limit.subtract(step.add(step)).min(type.greatest());
  }

  /** Floats or doubles from the first multiple of their finest step on. */
  public static Domain.Range finestRange(ScalarType type, BigDecimal min, BigDecimal max) {
    BigDecimal step = finestStep(type, min, max);
    BigDecimal inner = min.setScale(step.scale(), RoundingMode.CEILING);
    return Domain.Range.of(type, inner.compareTo(max) <= 0 ? inner : min, max, step);
  }

  /** Floats or doubles between these bounds, where nobody stated a step. */
  public static Domain.Ordered reals(ScalarType type, CurveShape.Span bounds, CurveShape shape) {
    double fine = type.kind() == Kind.FLOAT ? FINE_FOR_FLOATS : FINE;
    Domain.Range range = finestRange(type, bounds.from(), bounds.to());
    if (shape.resolution(bounds, range.step()) >= fine) {
      return range;
    }
    CurveShape.Span support = shape.support(bounds);
    Domain.Range narrow = finestRange(type, support.from(), support.to());
    if (shape.isLogarithmic()
        && shape.resolution(bounds, narrow.step()) < fine
        && narrow.cardinality() > 1) {
      return new Domain.Logarithmic(
          type, bounds.from().max(BigDecimal.ZERO), narrow.max(), BigDecimal.ZERO);
    }
    return narrow.step().compareTo(range.step()) < 0 ? narrow : range;
  }

  /** For a range that {@link Domain.Range#isThinned}: the points of it that the curve needs. */
  public static Domain.Ordered refineThinned(Domain.Range range, CurveShape shape) {
    CurveShape.Span bounds = boundsOf(range);
    if (shape.resolution(bounds, spacing(range)) >= FINE) {
      return range;
    }
    CurveShape.Span support = shape.support(bounds);
    BigDecimal min = onGrid(support.from(), range.min(), range.step(), RoundingMode.FLOOR);
    BigDecimal max = onGrid(support.to(), range.min(), range.step(), RoundingMode.CEILING);
    // The longs from 0 upward are just one too many to count.
    BigDecimal countable = min.add(range.step().multiply(BigDecimal.valueOf(Long.MAX_VALUE - 1)));
    Domain.Range narrow =
        Domain.Range.of(
            range.type(),
            min,
            max.subtract(range.step()).compareTo(countable) == 0 ? countable : max,
            range.step());
    return narrow.isThinned()
            && shape.isLogarithmic()
            && min.signum() >= 0
            && shape.resolution(bounds, spacing(narrow)) < FINE
        ? new Domain.Logarithmic(range.type(), min, max, range.step())
        : narrow;
  }

  /** The decimals, from {@code least} to {@code most}, that times or offsets need for a curve. */
  public static int decimalsFor(CurveShape shape, CurveShape.Span bounds, int least, int most) {
    int decimals = least;
    while (decimals < most && isCoarse(shape, bounds, BigDecimal.ONE.movePointLeft(decimals))) {
      decimals++;
    }
    return decimals;
  }

  /** Whether values this far apart would blur the curve's shape. */
  public static boolean isCoarse(CurveShape shape, CurveShape.Span bounds, BigDecimal spacing) {
    return shape.resolution(bounds, spacing) < FINE_FOR_TIMES;
  }

  public static BigDecimal onGrid(
      BigDecimal value, BigDecimal origin, BigDecimal step, RoundingMode rounding) {
    return origin.add(value.subtract(origin).divide(step, 0, rounding).multiply(step));
  }

  /** The distance between neighbouring keys, on average. */
  public static BigDecimal spacing(Domain.Range range) {
    return range
        .max()
        .subtract(range.min())
        .divide(BigDecimal.valueOf(Math.max(1, range.cardinality() - 1)), MathContext.DECIMAL64);
  }

  public static CurveShape.Span boundsOf(Domain.Range range) {
    return new CurveShape.Span(range.min(), range.max());
  }
}
