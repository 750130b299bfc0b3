package dev.rowmill.internal.distribution;

import dev.rowmill.spec.Distribution;
import java.math.BigDecimal;

/**
 * A normal, lognormal or exponential curve as a function of its standard variable, and where it has
 * weight once it is cut to some bounds. Only StrictMath gives the same bits on every JVM.
 */
public final class CurveShape {
  /**
   * Where the density is below e^-37 of its peak, a double cannot tell what is left from nothing.
   */
  static final double WHOLE = 37;

  /**
   * Below e^-12, which is 4.9 standard deviations out, lies less than the 10^-5 by which a {@link
   * CurveSteps} may be off anyway.
   */
  private static final double NOTICEABLE = 12;

  private static final double BULK = 2;

  /** A stretch of values, with both its ends. */
  public record Span(BigDecimal from, BigDecimal to) {}

  /** A stretch of the standard variable; the peak is where the density is greatest. */
  record Interval(double from, double peak, double to) {}

  private final boolean exponential;
  private final boolean logarithmic;
  private final BigDecimal centre;
  private final double unit;
  private final double sigma;

  public CurveShape(Distribution.Curve curve) {
    exponential = curve instanceof Distribution.Exponential;
    logarithmic = curve instanceof Distribution.LogNormal;
    if (curve instanceof Distribution.LogNormal lognormal) {
      centre = lognormal.origin();
      unit = lognormal.median().doubleValue();
      sigma = lognormal.sigma().doubleValue();
    } else if (curve instanceof Distribution.Normal normal) {
      centre = normal.mean();
      unit = normal.stddev().doubleValue();
      sigma = 1;
    } else {
      centre = ((Distribution.Exponential) curve).origin();
      unit = ((Distribution.Exponential) curve).mean().doubleValue();
      sigma = 1;
    }
  }

  /** The values between the bounds that can be drawn. */
  public Span support(Span bounds) {
    return span(bounds, WHOLE);
  }

  /** The part of the support outside which only a few rows in a million lie. */
  public Span noticeable(Span bounds) {
    return span(bounds, NOTICEABLE);
  }

  /**
   * How many steps of that size a grid has across the narrowest quarter of the curve's bulk: for a
   * normal curve, across a standard deviation. Infinite if the bounds hold no weight.
   */
  public double resolution(Span bounds, BigDecimal step) {
    Interval bulk = interval(bounds, BULK);
    double width = restore(bulk.from() + (bulk.to() - bulk.from()) / 4) - restore(bulk.from());
    return bulk.from() < bulk.to() ? width / step.doubleValue() : Double.POSITIVE_INFINITY;
  }

  /** Whether values near 0 need a finer grid than those far from it. */
  public boolean isLogarithmic() {
    return logarithmic && centre.signum() == 0;
  }

  /** The mean of a normal curve, and the origin of the others. */
  BigDecimal centre() {
    return centre;
  }

  /** Turns a distance from the centre into the standard normal or exponential variable. */
  double standardise(double distance) {
    if (logarithmic) {
      return StrictMath.log(Math.max(0, distance) / unit) / sigma;
    }
    return (exponential ? Math.max(0, distance) : distance) / unit;
  }

  double restore(double standard) {
    return logarithmic ? unit * StrictMath.exp(standard * sigma) : standard * unit;
  }

  double logDensity(double standard) {
    return exponential ? -standard : -standard * standard / 2;
  }

  /** Between the least and the greatest, where the density is above e^-cut of its peak there. */
  Interval interval(double least, double greatest, double cut) {
    double peak = Math.max(least, Math.min(0, greatest));
    double reach = exponential ? peak + cut : Math.sqrt(peak * peak + 2 * cut);
    return new Interval(Math.max(least, -reach), peak, Math.min(greatest, reach));
  }

  private Interval interval(Span bounds, double cut) {
    return interval(standardAt(bounds.from()), standardAt(bounds.to()), cut);
  }

  private Span span(Span bounds, double cut) {
    Interval interval = interval(bounds, cut);
    return interval.from() < interval.to()
        ? new Span(valueAt(interval.from(), bounds), valueAt(interval.to(), bounds))
        : bounds;
  }

  private double standardAt(BigDecimal value) {
    return standardise(value.subtract(centre).doubleValue());
  }

  private BigDecimal valueAt(double standard, Span bounds) {
    double distance = restore(standard);
    if (standard >= standardAt(bounds.to()) || distance == Double.POSITIVE_INFINITY) {
      return bounds.to();
    }
    return distance == Double.NEGATIVE_INFINITY
            || (standard <= standardAt(bounds.from()) && distance != 0)
        ? bounds.from()
        : centre.add(new BigDecimal(distance)).max(bounds.from()).min(bounds.to());
  }
}
