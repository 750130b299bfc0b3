package dev.rowmill.internal.distribution;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Cuts a normal, lognormal or exponential curve over a domain into a {@link Staircase}. Each step
 * has the curve's own area, and is so narrow that the distribution function is off by under 10^-5
 * inside it.
 */
final class CurveSteps {
  private static final int STEPS = 4096;

  /**
   * Where a domain's keys lie, as distances from the curve's centre. An edge comes before a key.
   */
  private interface Axis {
    double distanceAt(long edge);

    long edgeBefore(double distance);

    /** The edges between two others at which the keys change their spacing. */
    default LongStream kinks(long fromEdge, long toEdge) {
      return LongStream.empty();
    }
  }

  /**
   * Evenly spaced keys, counted from the pivot: the one nearest to the centre. That keeps a narrow
   * curve sharp in a huge range.
   */
  private record EvenAxis(long keys, double spacing, long pivot, double pivotDistance)
      implements Axis {
    static EvenAxis of(Domain.Ordered range, BigDecimal centre) {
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
      return new EvenAxis(
          range.cardinality(),
          Math.min(apart.doubleValue(), Double.MAX_VALUE),
          nearest.longValue(),
          range.min().add(apart.multiply(nearest)).subtract(centre).doubleValue());
    }

    @Override
    public double distanceAt(long edge) {
      return pivotDistance + ((double) (edge - pivot) - 0.5) * spacing;
    }

    @Override
    public long edgeBefore(double distance) {
      long fromPivot = (long) Math.floor((distance - pivotDistance) / spacing + 0.5);
      return pivot + Math.max(-pivot, Math.min(keys - pivot, fromPivot));
    }
  }

  private record LogarithmicAxis(double centre, double min, double max) implements Axis {
    private static final int FRACTION_BITS = 52;

    @Override
    public double distanceAt(long edge) {
      return Double.longBitsToDouble(Double.doubleToLongBits(min) + edge) - centre;
    }

    @Override
    public long edgeBefore(double distance) {
      return Double.doubleToLongBits(Math.max(min, Math.min(max, centre + distance)))
          - Double.doubleToLongBits(min);
    }

    /** The powers of two. */
    @Override
    public LongStream kinks(long fromEdge, long toEdge) {
      long first = Double.doubleToLongBits(min);
      return LongStream.rangeClosed(
              ((first + fromEdge) >> FRACTION_BITS) + 1, (first + toEdge) >> FRACTION_BITS)
          .map(exponent -> (exponent << FRACTION_BITS) - first);
    }
  }

  private final CurveShape shape;
  private final Domain.Ordered domain;
  private final long keys;
  private final Axis axis;

  CurveSteps(Distribution.Curve curve, Domain.Ordered domain) {
    this.domain = domain;
    shape = new CurveShape(curve);
    keys = domain.cardinality();
    axis =
        !(domain instanceof Domain.Logarithmic)
            ? EvenAxis.of(domain, shape.centre())
            : new LogarithmicAxis(
                shape.centre().doubleValue(),
                domain.min().doubleValue(),
                domain.max().doubleValue());
  }

  Staircase staircase() {
    CurveShape.Interval support = shape.interval(standardAt(0), standardAt(keys), CurveShape.WHOLE);
    double from = support.from();
    double to = support.to();
    if (!(from < to) || shape.logDensity(support.peak()) < -700) {
      throw new BadRequestException(
          "the distribution puts no weight on the range from "
              + Literals.show(domain.type(), domain.min())
              + " to "
              + Literals.show(domain.type(), domain.max()));
    }
    long firstEdge = Math.min(edgeBefore(from), keys - 1);
    long lastEdge = Math.min(keys - 1, Math.max(firstEdge, edgeBefore(to))) + 1;
    long[] edges =
        Stream.of(
                LongStream.of(firstEdge, lastEdge),
                axis.kinks(firstEdge, lastEdge),
                IntStream.range(1, STEPS)
                    .mapToLong(step -> edgeBefore(from + (to - from) * step / STEPS)))
            .flatMapToLong(some -> some)
            .sorted()
            .distinct()
            .toArray();
    double[] weights = new double[edges.length - 1];
    for (int step = 0; step < weights.length; step++) {
      weights[step] =
          area(
              Math.max(from, standardAt(edges[step])),
              Math.min(to, standardAt(edges[step + 1])),
              (to - from) / STEPS,
              support.peak());
    }
    return new Staircase(edges, weights);
  }

  private double standardAt(long edge) {
    return shape.standardise(axis.distanceAt(edge));
  }

  private long edgeBefore(double standard) {
    return axis.edgeBefore(shape.restore(standard));
  }

  /** The area under the curve by Simpson's rule, relative to the density at the peak. */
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
    return StrictMath.exp(shape.logDensity(standard) - shape.logDensity(peak));
  }
}
