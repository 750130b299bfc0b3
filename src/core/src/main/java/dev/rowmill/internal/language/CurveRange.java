package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.CurveGrids;
import dev.rowmill.internal.distribution.CurveShape;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * The range under a curve. A default gives way where it would cut the curve or be too coarse for
 * it. Where it does neither it stays, and with it the values of the specs that rely on it.
 */
final class CurveRange {
  private final RangeKeys keys;
  private final ScalarType type;
  private final Distribution.Curve curve;
  private final CurveShape shape;

  /** The bounds that were given, and else the type's own. */
  private final CurveShape.Span limits;

  private final CurveShape.Span needed;

  private CurveRange(RangeKeys keys, Distribution.Curve curve) {
    this.keys = keys;
    this.curve = curve;
    type = keys.type();
    shape = new CurveShape(curve);
    limits =
        new CurveShape.Span(
            keys.min().orElseGet(type::least), keys.max().orElseGet(type::greatest));
    needed = shape.noticeable(limits);
  }

  /** The range for a distribution that draws from a curve. */
  static Domain.Ordered of(RangeKeys keys, Distribution how) {
    Distribution.Curve curve = (Distribution.Curve) how.draws().orElseThrow();
    CurveRange fit = new CurveRange(keys, curve);
    if (keys.isCounted()) {
      return keys.countedFrom(
          curve instanceof Distribution.Normal normal && keys.min().isEmpty()
              ? fit.centredOn(normal.mean())
              : keys.first());
    }
    CurveShape.Span bounds = fit.uncut();
    Domain.Range range = keys.between(bounds.from(), bounds.to());
    return how.isShuffled() ? range : fit.refined(range, bounds);
  }

  /** The bounds that were given, and in place of the others ones that leave the curve whole. */
  private CurveShape.Span uncut() {
    BigDecimal reach =
        keys.step().map(step -> CurveGrids.reachOfStep(type, step)).orElse(type.greatest());
    BigDecimal first = keys.first();
    BigDecimal last = keys.last(false);
    if (type.kind().isReal()
        && keys.max().isEmpty()
        && needed.from().abs().max(needed.to().abs()).compareTo(reach) > 0) {
      throw new BadRequestException(
          "the curve reaches values at which the type "
              + type
              + " cannot hold this step; give min and max, or a coarser step");
    }
    CurveShape.Span support = shape.support(limits);
    // The other curves start at the default min.
    if (curve instanceof Distribution.Normal && needed.from().compareTo(first) < 0) {
      first =
          pointNear(
              type.kind().isReal() ? support.from().max(reach.negate()) : support.from(),
              RoundingMode.FLOOR);
    }
    if (needed.to().compareTo(last) > 0) {
      last = pointNear(support.to().min(reach), RoundingMode.CEILING);
    }
    return new CurveShape.Span(first, last);
  }

  private Domain.Ordered refined(Domain.Range range, CurveShape.Span bounds) {
    if (keys.cardinality().isPresent()) {
      return CurveGrids.isCoarse(shape, bounds, CurveGrids.spacing(range))
          ? narrowed(range, bounds)
          : range;
    }
    if (keys.step().isEmpty() && type.kind().hasClock()) {
      int decimals =
          CurveGrids.decimalsFor(shape, bounds, range.type().scale(), ScalarType.TIMESTAMP_SCALE);
      return keys.between(
          range.min(),
          range.max(),
          BigDecimal.ONE.movePointLeft(type.withDigits(decimals).scale()));
    }
    return keys.step().isEmpty() && type.kind().isReal()
        ? CurveGrids.reals(type, bounds, shape)
        : range;
  }

  /** Values that are too few for the default range go where the curve is. */
  private Domain.Range narrowed(Domain.Range range, CurveShape.Span bounds) {
    // The default step of floats and doubles shrinks with their range.
    BigDecimal room =
        type.kind().isReal() && keys.step().isEmpty()
            ? BigDecimal.ZERO
            : range.step().multiply(BigDecimal.valueOf(range.cardinality()));
    BigDecimal first =
        keys.min().isPresent() || shape.isLogarithmic()
            ? bounds.from()
            : pointNear(needed.from().min(bounds.to().subtract(room)), RoundingMode.FLOOR)
                .max(bounds.from());
    BigDecimal last =
        keys.max()
            .orElseGet(() ->
                pointNear(needed.to().max(first.add(room)), RoundingMode.CEILING).min(bounds.to()));
    Domain.Range narrow = keys.between(first, last);
    boolean isStated = keys.max().isPresent() && (keys.min().isPresent() || shape.isLogarithmic());
    if (!isStated
        && (narrow.cardinality() == 1
            || shape.resolution(bounds, CurveGrids.spacing(narrow)) < 0.5)) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d values, evenly spread over this curve, are too few to show its shape; give min and max, or leave the cardinality out",
              narrow.cardinality()));
    }
    return narrow;
  }

  /** The first of counted values that have the mean in their middle, unless the default will do. */
  private BigDecimal centredOn(BigDecimal mean) {
    BigDecimal step = keys.step().orElse(BigDecimal.ONE);
    BigDecimal span = step.multiply(BigDecimal.valueOf(keys.cardinality().orElseThrow() - 1));
    BigDecimal centred = mean.subtract(span.divide(BigDecimal.valueOf(2)));
    BigDecimal first = keys.first();
    boolean isCut =
        needed.from().compareTo(first) < 0 || needed.to().compareTo(first.add(span)) > 0;
    return isCut && centred.subtract(first).abs().compareTo(step) > 0
        ? pointNear(centred.min(type.greatest().subtract(span)), RoundingMode.FLOOR)
        : first;
  }

  /** A value of the type, on the steps that lead from the given or the default min. */
  private BigDecimal pointNear(BigDecimal value, RoundingMode rounding) {
    BigDecimal origin = keys.first();
    BigDecimal near = type.kind().isReal() ? value : origin;
    BigDecimal step =
        keys.step()
            .filter(given -> given.signum() > 0)
            .orElseGet(() -> DefaultRanges.step(type, near, near));
    return CurveGrids.onGrid(value, origin, step, rounding)
        .max(CurveGrids.onGrid(type.least(), origin, step, RoundingMode.CEILING))
        .min(CurveGrids.onGrid(type.greatest(), origin, step, RoundingMode.FLOOR));
  }
}
