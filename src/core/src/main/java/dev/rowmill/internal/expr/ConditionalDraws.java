package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.distribution.CalendarDraws;
import dev.rowmill.internal.distribution.CalendarSteps;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.distribution.TruncatedCurve;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.internal.time.Months;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws each row's value from a distribution that is cut to the row's own bounds. */
public final class ConditionalDraws {

  private final RowParameters parameters;
  private final Calls calls;
  private final ScalarType type;
  private final RandomBits bits;
  private final @Nullable TruncatedCurve curve;
  private final boolean isZipf;
  private final Values.Conditional values;

  /** Gives a curve's value in a cell, between two bounds; all are measured from a pivot. */
  private interface Curve {
    double draw(int cell, double pivot, double least, double greatest);
  }

  public ConditionalDraws(RowParameters parameters, Values.Conditional values, RandomBits bits) {
    this.values = values;
    String distribution = values.distribution();
    this.parameters = parameters;
    this.bits = bits;
    calls = parameters.calls;
    type = parameters.type;
    isZipf = distribution.equals("zipf");
    curve =
        switch (distribution) {
          case "normal" -> TruncatedCurve.NORMAL;
          case "lognormal" -> TruncatedCurve.LOGNORMAL;
          case "exponential" -> TruncatedCurve.EXPONENTIAL;
          case "uniform", "zipf", "calendar" -> null;
          default ->
              throw new BadRequestException(
                  distribution
                      + " takes no parameters from the row; uniform, zipf, calendar and the curves do, and cases can mix them");
        };
    if (!type.kind().isNumber() && !type.kind().isTime()) {
      throw new BadRequestException("parameters from the row need a number, date or timestamp");
    }
    Optional.ofNullable(values.calendar())
        .ifPresent(calendar -> CalendarSteps.check(calendar, type));
    if (values.stepMonths() > 0 && (curve != null || values.calendar() != null)) {
      throw new BadRequestException(
          "with bounds from the row, a step of months takes uniform or zipf; for a curve, use after");
    }
    for (String key :
        List.of("stddev", "median", "sigma", curve == TruncatedCurve.NORMAL ? "stddev" : "mean")) {
      if (parameters.constant(key).filter(value -> value.signum() <= 0).isPresent()) {
        throw new BadRequestException("the " + key + " must be above 0");
      }
    }
    if (isZipf
        && (!parameters.has("max")
            || (parameters.has("exponent") && parameters.constant("exponent").isEmpty()))) {
      throw new BadRequestException(
          "zipf needs a max, and an exponent that is the same for every row");
    }
  }

  public Node node() {
    BigDecimal step = values.step();
    parameters.checkStep(step);
    parameters.checkBounds();
    return type.kind().isReal() && step.signum() == 0 ? reals() : onGrid(step);
  }

  private Node reals() {
    if (isZipf) {
      throw new BadRequestException("zipf over floats or doubles needs a step");
    }
    Node min =
        parameters.has("min")
            ? parameters.point("min")
            : parameters.real(curve == null ? BigDecimal.ZERO : type.least());
    Node max = parameters.has("max") ? parameters.point("max") : parameters.real(defaultMax());
    List<Node> shape = curveNodes(min);
    boolean isFloat = type.kind() == Kind.FLOAT;
    return calls.reals(
        "draw",
        type,
        frame -> {
          ScalarVector mins = frame.scalars(min);
          ScalarVector maxes = frame.scalars(max);
          long[] rows = frame.numbers().unscaled();
          Curve drawn = curve == null ? null : curve(frame, shape, 1);
          return i -> {
            double least = mins.real(i);
            double greatest = maxes.real(i);
            if (least > greatest) {
              throw parameters.aboveMax(Literals.shortest(least), Literals.shortest(greatest));
            }
            double share = RandomBits.fraction(bits.at(rows[i]));
            double value =
                drawn == null
                    ? least * (1 - share) + greatest * share
                    : drawn.draw(i, 0, least, greatest);
            value = Math.max(least, Math.min(greatest, value));
            return isFloat ? floatWithin(value, least, greatest) : value;
          };
        },
        inputs(min, max, shape));
  }

  /** The nearest float, or its neighbour if only that lies within the bounds. */
  private static float floatWithin(double value, double least, double greatest) {
    float near = (float) value;
    float inner = near < least ? Math.nextUp(near) : near > greatest ? Math.nextDown(near) : near;
    return inner >= least && inner <= greatest ? inner : near;
  }

  private Node onGrid(BigDecimal given) {
    int digits = Math.max(given.stripTrailingZeros().scale(), parameters.decimals("min"));
    int scale = type.kind().isReal() ? Math.max(1, digits) : type.heldScale();
    Checks.range(
        "the decimals of min and step",
        scale,
        0,
        type.kind().isReal() ? ScalarType.LONG_DIGITS : ScalarType.MAX_PRECISION);
    ScalarType shown =
        type.kind().hasClock() ? type.withDigits(Math.max(digits, type.scale())) : type;
    long step =
        Math.max(
            1,
            unscaled(
                given.signum() > 0 ? given : BigDecimal.ONE.movePointLeft(shown.scale()), scale));
    // The limits are multiples of the step, so that with no min the values are too.
    long floor = unscaled(type.least(), scale) / step * step;
    long ceiling = unscaled(type.greatest(), scale);
    boolean isOpen = curve == TruncatedCurve.NORMAL;
    Node min = bound("min", scale, isOpen ? floor : unscaled(DefaultRanges.min(type), scale));
    Node max = bound("max", scale, unscaled(defaultMax(), scale));
    List<Node> shape = curveNodes(min);
    long least = Math.max(floor, Math.min(ceiling, ((NumberVector) min.shape()).min()));
    long greatest = Math.max(least, Math.min(ceiling, ((NumberVector) max.shape()).max()));
    // Where the type holds more than the longs do, their limit must cut neither a bound nor a
    // curve.
    BigDecimal limit = BigDecimal.valueOf(ceiling, scale);
    boolean isNarrowed = limit.compareTo(type.greatest()) < 0;
    if (isNarrowed
        && Stream.of("min", "max", "mean", "median")
            .flatMap(key -> parameters.constant(key).stream())
            .anyMatch(value -> value.abs().compareTo(limit) >= 0)) {
      throw RowParameters.tooManyDigits(limit);
    }
    long lowestMin = isNarrowed && parameters.has("min") ? -ceiling : Long.MIN_VALUE;
    boolean checksMax = isNarrowed && parameters.has("max");
    return calls.cells(
        "draw",
        new NumberVector(shown, scale, least, greatest, 0),
        (frame, out) -> {
          long[] mins = frame.longs(min);
          long[] maxes = frame.longs(max);
          long[] points = ((NumberVector) out).unscaled();
          Grid grid =
              curve != null
                  ? onCurve(frame, shape, scale, step, isNarrowed ? limit : null)
                  : grid(frame, step);
          return i -> {
            long from = Math.max(least, mins[i]);
            long to = Math.min(greatest, maxes[i]);
            if (mins[i] < lowestMin
                || (isNarrowed && mins[i] >= ceiling)
                || (checksMax && maxes[i] >= ceiling)) {
              throw RowParameters.tooManyDigits(limit);
            }
            if (mins[i] > maxes[i]) {
              throw parameters.aboveMax(
                  BigDecimal.valueOf(mins[i], scale), BigDecimal.valueOf(maxes[i], scale));
            }
            if (from > to) {
              throw new BadRequestException(
                  "no value of the type " + type + " lies between min and max");
            }
            points[i] =
                grid.draw(i, from, step == 1 ? to - from : Long.divideUnsigned(to - from, step));
          };
        },
        inputs(min, max, shape));
  }

  /**
   * Draws one of the points that lie up to so many steps, a number with no sign, from the first.
   */
  private interface Grid {
    long draw(int cell, long first, long steps);
  }

  private Grid grid(Frame frame, long step) {
    Distribution.Calendar calendar = values.calendar();
    Kind kind = type.kind();
    if (calendar != null) {
      CalendarDraws draws =
          frame.sources().resources().shared(calendar, () -> new CalendarDraws(calendar));
      long[] rows = frame.numbers().unscaled();
      return (cell, first, steps) -> draws.draw(kind, first, step, steps, bits.at(rows[cell]));
    }
    int months = values.stepMonths();
    long apart = months > 0 ? months : step;
    Grid even = isZipf ? zipf(frame, apart) : uniform(frame, apart);
    return months == 0
        ? even
        : (cell, first, steps) ->
            Months.add(
                kind,
                first,
                even.draw(cell, 0, Months.between(kind, first, first + steps * step) / months));
  }

  private Grid uniform(Frame frame, long step) {
    long[] rows = frame.numbers().unscaled();
    return (cell, first, steps) -> first + step * RandomBits.upTo(steps, bits.at(rows[cell]));
  }

  /** Draws among the next power of two of ranks until one is in range, which at least half are. */
  private Grid zipf(Frame frame, long step) {
    Distribution.Zipf zipf =
        new Distribution.Zipf(parameters.constant("exponent").orElse(BigDecimal.ONE).doubleValue());
    @Nullable KeySampler[] samplers = new KeySampler[Long.SIZE + 1];
    long[] rows = frame.numbers().unscaled();
    long[] number = new long[1];
    long[] key = new long[1];
    return (cell, first, steps) -> {
      int width = Long.SIZE - Long.numberOfLeadingZeros(steps);
      KeySampler sampler = samplers[width];
      if (sampler == null) {
        long ranks = width < Long.SIZE - 1 ? 1L << width : Long.MAX_VALUE;
        sampler =
            frame
                .sources()
                .resources()
                .shared(List.of(zipf, ranks), () -> KeySampler.of(zipf, ranks, null));
        samplers[width] = sampler;
      }
      number[0] = rows[cell];
      for (sampler.sample(bits, number, key, 1);
          Long.compareUnsigned(key[0], steps) > 0;
          sampler.sample(bits, number, key, 1)) {
        number[0] = RandomBits.redraw(number[0]);
      }
      return first + step * key[0];
    };
  }

  /**
   * A draw takes the nearest point. It is measured from the point nearest to the curve, which keeps
   * a narrow one sharp in a huge range.
   *
   * @param limit that of the longs, if it is nearer than the type's; a draw beyond it fails
   */
  private Grid onCurve(
      Frame frame, List<Node> shape, int scale, long step, @Nullable BigDecimal limit) {
    double pastMin =
        limit != null && !parameters.has("min") && curve == TruncatedCurve.NORMAL
            ? Double.POSITIVE_INFINITY
            : 0;
    double pastMax = limit != null && !parameters.has("max") ? Double.POSITIVE_INFINITY : 0;
    double unit = BigInteger.TEN.pow(scale).doubleValue();
    ScalarVector centres = frame.scalars(shape.get(0));
    Curve drawn = curve(frame, shape, unit);
    double perStep = 1.0 / step;
    return (cell, first, steps) -> {
      long last = first + steps * step;
      long pivot = Math.max(first, Math.min(last, (long) (centres.real(cell) * unit)));
      pivot -= step == 1 || pivot == first ? 0 : Long.remainderUnsigned(pivot - first, step);
      double least = -Unsigned.toDouble(pivot - first);
      double greatest = Unsigned.toDouble(last - pivot);
      double offset =
          Math.rint(
              drawn.draw(
                      cell,
                      (double) pivot,
                      least - step / 2.0 - pastMin,
                      greatest + step / 2.0 + pastMax)
                  * perStep);
      if ((pastMin > 0 && offset * step < least) || (pastMax > 0 && offset * step > greatest)) {
        throw RowParameters.tooManyDigits(requireNonNull(limit));
      }
      return offset * step <= least
          ? first
          : offset * step >= greatest ? last : pivot + ((long) offset) * step;
    };
  }

  private Curve curve(Frame frame, List<Node> shape, double unit) {
    TruncatedCurve own = requireNonNull(curve);
    long[] rows = frame.numbers().unscaled();
    ScalarVector centres = frame.scalars(shape.get(0));
    ScalarVector spreads = frame.scalars(shape.get(1));
    ScalarVector sigmas = frame.scalars(shape.get(2));
    double fromCentre = parameters.isTime(spreadKey()) ? 1 : 0;
    String fault =
        "the "
            + spreadKey()
            + (own == TruncatedCurve.LOGNORMAL ? " and sigma" : "")
            + " cannot be "
            + (fromCentre > 0 ? "before min" : "negative");
    return (cell, pivot, least, greatest) -> {
      double centre = centres.real(cell);
      double spread = spreads.real(cell) - fromCentre * centre;
      double sigma = sigmas.real(cell);
      Maths.defined(spread, spread >= 0 && sigma >= 0, fault);
      return own.draw(
          bits.at(rows[cell]), centre * unit - pivot, spread * unit, sigma, least, greatest);
    };
  }

  /**
   * The curve's centre, spread and sigma; none for another distribution. Curves of times start at
   * min.
   */
  private List<Node> curveNodes(Node min) {
    if (curve == null) {
      return List.of();
    }
    Node centre =
        curve != TruncatedCurve.NORMAL
            ? (type.kind().isTime() ? min : parameters.real(BigDecimal.ZERO))
            : type.kind().isTime() ? parameters.point("mean") : parameters.number("mean", 0);
    boolean isPoint =
        curve != TruncatedCurve.NORMAL && type.kind().isTime() && parameters.isTime(spreadKey());
    return List.of(
        centre,
        isPoint ? parameters.point(spreadKey()) : parameters.number(spreadKey(), 1),
        parameters.number("sigma", 1));
  }

  private String spreadKey() {
    return curve == TruncatedCurve.NORMAL
        ? "stddev"
        : curve == TruncatedCurve.LOGNORMAL ? "median" : "mean";
  }

  private Node bound(String key, int scale, long otherwise) {
    if (parameters.has(key)) {
      return parameters.unscaled(key, scale);
    }
    return Constants.of(
        calls,
        ScalarType.decimal(ScalarType.MAX_PRECISION, scale),
        BigDecimal.valueOf(otherwise, scale).toPlainString());
  }

  private BigDecimal defaultMax() {
    return curve != null
        ? type.greatest()
        : DefaultRanges.max(type, DefaultRanges.min(type), Optional.empty(), false);
  }

  /** A value in units of 10^-scale, or the nearest that the column's longs can hold. */
  private long unscaled(BigDecimal value, int scale) {
    BigDecimal limit =
        BigDecimal.valueOf(type.kind().isReal() ? RowParameters.EXACT_IN_DOUBLES : Long.MAX_VALUE);
    return value
        .movePointRight(scale)
        .min(limit)
        .max(limit.negate().subtract(BigDecimal.ONE))
        .longValue();
  }

  private static Node[] inputs(Node min, Node max, List<Node> others) {
    return Stream.concat(Stream.of(min, max), others.stream()).toArray(Node[]::new);
  }
}
