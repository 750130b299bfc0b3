package dev.rowmill.internal.distribution;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Cuts a normal, lognormal or exponential curve over a range into a {@link Staircase}. Each step
 * has the curve's own area, and is so narrow that the distribution function is off by under 10^-5
 * inside it. Only StrictMath gives the same bits on every JVM.
 */
final class CurveSteps {
  private static final int STEPS = 4096;

  /**
   * Where the density is below e^-37 of its peak, a double cannot tell what is left from nothing.
   */
  private static final double LOG_DENSITY_CUT = 37;

  private final Domain.Range range;
  private final boolean exponential;

  /**
   * Between the distance from the curve's centre and the standard normal or exponential variable.
   */
  private final DoubleUnaryOperator standardise;

  private final DoubleUnaryOperator restore;
  private final double spacing;

  /** The key nearest to the centre. Counting from it keeps a narrow curve sharp in a huge range. */
  private final long pivot;

  private final double pivotDistance;

  CurveSteps(Distribution.Curve curve, Domain.Range range) {
    this.range = range;
    exponential = curve instanceof Distribution.Exponential;
    BigDecimal centre;
    if (curve instanceof Distribution.LogNormal lognormal) {
      double median = lognormal.median().doubleValue();
      double sigma = lognormal.sigma().doubleValue();
      centre = lognormal.origin();
      standardise = distance -> StrictMath.log(Math.max(0, distance) / median) / sigma;
      restore = standard -> median * StrictMath.exp(standard * sigma);
    } else {
      centre =
          curve instanceof Distribution.Normal normal
              ? normal.mean()
              : ((Distribution.Exponential) curve).origin();
      double unit =
          (curve instanceof Distribution.Normal normal
                  ? normal.stddev()
                  : ((Distribution.Exponential) curve).mean())
              .doubleValue();
      standardise = distance -> (exponential ? Math.max(0, distance) : distance) / unit;
      restore = standard -> standard * unit;
    }
    BigDecimal lastKey = BigDecimal.valueOf(range.cardinality() - 1);
    BigDecimal apart =
        lastKey.signum() == 0
            ? range.step()
            : range.max().subtract(range.min()).divide(lastKey, MathContext.DECIMAL128);
    BigDecimal nearest =
        centre
            .subtract(range.min())
            .divide(apart, 0, RoundingMode.HALF_UP)
            .max(BigDecimal.ZERO)
            .min(lastKey);
    spacing = Math.min(apart.doubleValue(), Double.MAX_VALUE);
    pivot = nearest.longValue();
    pivotDistance = range.min().add(apart.multiply(nearest)).subtract(centre).doubleValue();
  }

  Staircase staircase() {
    double least = standardAtEdge(0);
    double greatest = standardAtEdge(range.cardinality());
    double peak = Math.max(least, Math.min(0, greatest));
    double reach =
        exponential ? peak + LOG_DENSITY_CUT : Math.sqrt(peak * peak + 2 * LOG_DENSITY_CUT);
    double from = Math.max(least, -reach);
    double to = Math.min(greatest, reach);
    if (!(from < to) || logDensity(peak) < -700) {
      throw new BadRequestException(
          "the distribution puts no weight on the range from "
              + range.type().show(range.min())
              + " to "
              + range.type().show(range.max()));
    }
    long firstEdge = Math.min(edgeBefore(from), range.cardinality() - 1);
    long[] edges =
        LongStream.concat(
                LongStream.of(firstEdge, edgeAfter(Math.max(firstEdge, edgeBefore(to)))),
                IntStream.range(1, STEPS)
                    .mapToLong(step -> edgeBefore(from + (to - from) * step / STEPS)))
            .sorted()
            .distinct()
            .toArray();
    double[] weights = new double[edges.length - 1];
    for (int step = 0; step < weights.length; step++) {
      weights[step] =
          area(
              Math.max(from, standardAtEdge(edges[step])),
              Math.min(to, standardAtEdge(edges[step + 1])),
              (to - from) / STEPS,
              peak);
    }
    return new Staircase(edges, weights);
  }

  private long edgeAfter(long edge) {
    return edge < range.cardinality() ? edge + 1 : edge;
  }

  /** An edge lies halfway between the values of a key and of the one before it. */
  private double standardAtEdge(long key) {
    return standardise.applyAsDouble(pivotDistance + ((double) (key - pivot) - 0.5) * spacing);
  }

  private long edgeBefore(double standard) {
    long fromPivot =
        (long) Math.floor((restore.applyAsDouble(standard) - pivotDistance) / spacing + 0.5);
    return pivot + Math.max(-pivot, Math.min(range.cardinality() - pivot, fromPivot));
  }

  /** By Simpson's rule, relative to the density at the peak. */
  private double area(double from, double to, double greatestSlice, double peak) {
    int slices = (int) Math.ceil((to - from) / greatestSlice);
    double width = (to - from) / slices;
    double area = 0;
    for (int slice = 0; slice < slices; slice++) {
      double left = from + slice * width;
      area +=
          (density(left, peak) + 4 * density(left + width / 2, peak) + density(left + width, peak))
              * width
              / 6;
    }
    return area;
  }

  private double density(double standard, double peak) {
    return StrictMath.exp(logDensity(standard) - logDensity(peak));
  }

  private double logDensity(double standard) {
    return exponential ? -standard : -standard * standard / 2;
  }
}
