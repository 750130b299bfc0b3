package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;

/**
 * Draws from a curve that is cut to two bounds, with no table, so that each row can have its own. A
 * plain draw is kept if it lies between them; else rejection gives one that does (Robert,
 * "Simulation of truncated normal variables", 1995).
 */
public enum TruncatedCurve {
  /** The spread is the standard deviation. */
  NORMAL,
  /** The spread is the median's distance from the centre, where the curve starts. */
  LOGNORMAL,
  /** The spread is the mean's distance from the centre, where the curve starts. */
  EXPONENTIAL;

  /** Beyond this many standard deviations, a double cannot tell a draw from its bound. */
  private static final double FAR = 1e9;

  /** Only the lognormal curve has a {@code sigma}. The bounds can be infinite. */
  public double draw(
      long bits, double centre, double spread, double sigma, double least, double greatest) {
    double from = this == NORMAL ? least - centre : Math.max(0, least - centre);
    double to = greatest - centre;
    if (spread == 0 || (this == LOGNORMAL && sigma == 0)) {
      return centre + weighed(spread, spread >= from && spread <= to);
    }
    if (this != NORMAL && to <= 0) {
      return centre + weighed(0, to == 0);
    }
    double distance =
        switch (this) {
          case NORMAL -> spread * Ziggurat.normal(bits);
          case LOGNORMAL -> spread * StrictMath.exp(sigma * Ziggurat.normal(bits));
          case EXPONENTIAL -> from + spread * Ziggurat.exponential(bits);
        };
    if (distance < from || distance > to) {
      distance = Math.max(from, Math.min(to, again(next(bits), spread, sigma, from, to)));
    }
    return centre + distance;
  }

  private double again(long bits, double spread, double sigma, double from, double to) {
    return switch (this) {
      case NORMAL -> spread * normalBetween(bits, from / spread, to / spread);
      case LOGNORMAL ->
          spread
              * StrictMath.exp(
                  sigma
                      * normalBetween(
                          bits,
                          StrictMath.log(from / spread) / sigma,
                          StrictMath.log(to / spread) / sigma));
      case EXPONENTIAL ->
          from
              - spread
                  * StrictMath.log1p(
                      RandomBits.fraction(bits) * StrictMath.expm1((from - to) / spread));
    };
  }

  private static double normalBetween(long bits, double from, double to) {
    if (to < -from) {
      return -normalBetween(bits, -to, -from);
    }
    if (from > FAR || from == to) {
      return from;
    }
    double peak = Math.max(0, from);
    boolean isNarrow = (to - from) * Math.max(0.5, from) < 1;
    double rate = (peak + Math.sqrt(peak * peak + 4)) / 2;
    for (; ; bits = next(next(bits))) {
      double value;
      double logOfRejection;
      if (isNarrow) {
        value = from + RandomBits.fraction(bits) * (to - from);
        logOfRejection = (value - peak) * (value + peak) / 2;
      } else if (from < 0) {
        value = Ziggurat.normal(bits);
        logOfRejection = 0;
      } else {
        value = from + Ziggurat.exponential(bits) / rate;
        logOfRejection = (value - rate) * (value - rate) / 2;
      }
      if (value >= from && value <= to && Ziggurat.exponential(next(bits)) >= logOfRejection) {
        return value;
      }
    }
  }

  private static double weighed(double distance, boolean hasWeight) {
    if (!hasWeight) {
      throw new BadRequestException("the distribution puts no weight between min and max");
    }
    return distance;
  }

  /** Not the words that {@link Ziggurat} goes on with. */
  private static long next(long bits) {
    return RandomBits.redraw(~bits);
  }
}
