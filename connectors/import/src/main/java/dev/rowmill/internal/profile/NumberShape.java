package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.language.QuantileRange;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes numbers or times by rounded quantiles, on the grid that they lie on. */
final class NumberShape {
  private static final int FINE = 400;
  private static final int ROWS_PER_STRETCH = 10;

  /** Up to this many levels are gone through one by one, and more are taken as a continuum. */
  private static final int MOST_LEVELS = 100_000;

  private static final List<Integer> STRETCHES = List.of(1, 4, 10, 20, 50, 100, 200);

  /** The most by which the share below any value may be off. */
  private static final double TOLERANCE = 0.005;

  /** In seconds, with the names that a spec has for them. */
  private static final Map<BigDecimal, String> DURATIONS =
      new TreeMap<>(
          Map.of(
              new BigDecimal("0.000001"),
              "1us",
              new BigDecimal("0.001"),
              "1ms",
              BigDecimal.ONE,
              "1s",
              BigDecimal.valueOf(60),
              "1m",
              BigDecimal.valueOf(3600),
              "1h",
              BigDecimal.valueOf(86_400),
              "1d"));

  private final ScalarType type;
  private final List<BigDecimal> fine;

  /** Every value is a multiple of it; 0 for floats or doubles with all their digits. */
  private final BigDecimal step;

  private final List<BigDecimal> points;

  /** The points, from the least value, so that doubles keep the digits in which they differ. */
  private final double[] places;

  /**
   * {@code values} are those of a sample, in that many rows. A stretch has enough of them that its
   * ends tell of no one row.
   */
  NumberShape(DuckDb db, ScalarType type, String values, double sampled) {
    this.type = type;
    String shares =
        IntStream.rangeClosed(0, FINE)
            .mapToObj(i -> Double.toString((double) i / FINE))
            .collect(Collectors.joining(", "));
    fine =
        db
            .column("SELECT unnest(quantile_disc(v, [" + shares + "]))::VARCHAR FROM " + values)
            .stream()
            .map(text -> DataTypes.number(type, text))
            .toList();
    step = stepOf(fine);
    List<Integer> allowed =
        STRETCHES.stream()
            .filter(count -> count == 1 || count * ROWS_PER_STRETCH <= sampled)
            .toList();
    points =
        allowed.stream()
            .map(this::points)
            .filter(few -> error(few) <= TOLERANCE)
            .findFirst()
            .orElseGet(() -> points(allowed.get(allowed.size() - 1)));
    places = placesOf(points);
  }

  /**
   * By the number of levels, how many different values come up in that many rows, beside some that
   * are taken. See {@link Cardinalities#chance}.
   */
  DoubleUnaryOperator seenAmong(double rows, List<BigDecimal> taken, DoubleUnaryOperator chance) {
    Set<Long> cells =
        taken.stream()
            .filter(value -> step.signum() > 0 && value.remainder(step).signum() == 0)
            .map(this::cellOf)
            .collect(Collectors.toSet());
    return levels -> {
      double roughly = seen(levels, rows, chance);
      return step.signum() == 0 || roughly > MOST_LEVELS / 5.0
          ? roughly
          : shares((int) Math.min(MOST_LEVELS, levels)).entrySet().stream()
              .filter(cell -> !cells.contains(cell.getKey()))
              .mapToDouble(cell -> chance.applyAsDouble(rows * cell.getValue()))
              .sum();
    };
  }

  /** The share of the rows that one value gets. */
  ToDoubleFunction<BigDecimal> shareOfValue(OptionalLong levels) {
    Map<Long, Double> shares =
        step.signum() == 0
            ? Map.of()
            : shares((int) Math.min(MOST_LEVELS, levels.orElse(MOST_LEVELS)));
    return value ->
        shares.isEmpty() || value.remainder(step).signum() != 0
            ? 0
            : shares.getOrDefault(cellOf(value), 0.0);
  }

  DraftColumn keys(OptionalLong cardinality) {
    List<Object> values = points.stream().map(point -> DraftColumn.point(type, point)).toList();
    DraftColumn keys =
        type.kind() == Kind.FLOAT && step.signum() == 0 && !QuantileRange.fits(type, points)
            ? DraftColumn.ofType(ScalarType.DOUBLE)
                .guessed("floats, over too wide a range for their digits")
            : DraftColumn.ofType(type);
    boolean isDefault =
        step.signum() == 0
            || (!type.kind().isReal()
                && step.compareTo(BigDecimal.ONE.movePointLeft(type.scale())) == 0);
    keys.withIf(
        !isDefault, "step", type.kind().hasClock() ? DURATIONS.getOrDefault(step, "") : step);
    return points.size() == 2 && cardinality.isEmpty()
        ? keys.with("min", values.get(0)).with("max", values.get(1))
        : keys.with(
            "distribution",
            DraftColumn.of("type", "quantiles")
                .withIf(cardinality.isPresent(), "cardinality", cardinality.orElse(0))
                .with("values", values));
  }

  /** Each is rounded to a unit that is small beside its distance from its neighbours. */
  private List<BigDecimal> points(int stretches) {
    int stride = FINE / stretches;
    List<BigDecimal> few = new ArrayList<>();
    for (int i = 0; i <= FINE; i += stride) {
      BigDecimal before = i == 0 ? null : fine.get(i).subtract(fine.get(i - stride));
      BigDecimal after = i == FINE ? null : fine.get(i + stride).subtract(fine.get(i));
      BigDecimal gap =
          Stream.of(before, after)
              .filter(Objects::nonNull)
              .min(Comparator.naturalOrder())
              .orElseThrow();
      BigDecimal point =
          rounded(
              fine.get(i),
              gap.divide(BigDecimal.valueOf(Math.max(3, 250 / stretches)), MathContext.DECIMAL32));
      few.add(few.isEmpty() ? point : point.max(few.get(few.size() - 1)));
    }
    return few;
  }

  /** To the coarsest usual unit within a limit, and never off the grid or out of the type. */
  private BigDecimal rounded(BigDecimal value, BigDecimal limit) {
    if (limit.signum() == 0) {
      return value;
    }
    BigDecimal unit =
        type.kind().hasClock()
            ? DURATIONS.keySet().stream()
                .filter(duration -> duration.compareTo(limit) <= 0)
                .reduce(step, BigDecimal::max)
            : BigDecimal.ONE.scaleByPowerOfTen(limit.precision() - limit.scale() - 1);
    unit = step.signum() == 0 ? unit : unit.divide(step, 0, RoundingMode.CEILING).multiply(step);
    BigDecimal round = value.divide(unit, 0, RoundingMode.HALF_UP).multiply(unit);
    return round.compareTo(type.greatest()) > 0
        ? round.subtract(unit)
        : round.compareTo(type.least()) < 0 ? round.add(unit) : round;
  }

  private double[] placesOf(List<BigDecimal> some) {
    return some.stream().mapToDouble(point -> point.subtract(fine.get(0)).doubleValue()).toArray();
  }

  private long cellOf(BigDecimal value) {
    return Math.round(value.subtract(fine.get(0)).doubleValue() / step.doubleValue());
  }

  /** By point of the grid, the share of the levels that are nearest to it. */
  private Map<Long, Double> shares(int levels) {
    Map<Long, Double> shares = new HashMap<>();
    double unit = step.doubleValue();
    for (int level = 0; level < levels; level++) {
      double at = (level + 0.5) / levels * (places.length - 1);
      int stretch = (int) at;
      shares.merge(
          Math.round(
              (places[stretch] + (at - stretch) * (places[stretch + 1] - places[stretch])) / unit),
          1.0 / levels,
          Double::sum);
    }
    return shares;
  }

  private double error(List<BigDecimal> few) {
    double[] own = placesOf(few);
    double half = step.doubleValue() / 2;
    return IntStream.range(1, FINE)
        .mapToDouble(i -> {
          double value = fine.get(i).subtract(fine.get(0)).doubleValue();
          return Math.max(
              shareBelow(own, Math.nextDown(value - half)) - (double) i / FINE,
              (double) i / FINE - shareBelow(own, value + half));
        })
        .max()
        .orElse(0);
  }

  private static double shareBelow(double[] places, double value) {
    double stretches = 0;
    for (int i = 1; i < places.length; i++) {
      stretches +=
          value >= places[i]
              ? 1
              : value > places[i - 1] ? (value - places[i - 1]) / (places[i] - places[i - 1]) : 0;
    }
    return stretches / (places.length - 1);
  }

  /** A stretch has as many values as its share of the levels, or as its grid has points. */
  private double seen(double levels, double rows, DoubleUnaryOperator chance) {
    int stretches = points.size() - 1;
    double seen = 0;
    for (int i = 0; i < stretches; i++) {
      double width = points.get(i + 1).subtract(points.get(i)).doubleValue();
      double values = Math.min(levels / stretches, width == 0 ? 0 : width / step.doubleValue());
      seen += values == 0 ? 0 : values * chance.applyAsDouble(rows / stretches / values);
    }
    return seen + 1;
  }

  /** A few hundred values from all over have no common divisor by chance. */
  private BigDecimal stepOf(List<BigDecimal> values) {
    int scale =
        values.stream()
            .mapToInt(value -> Math.max(0, value.stripTrailingZeros().scale()))
            .max()
            .orElse(0);
    BigInteger greatest =
        values.stream()
            .map(value -> value.movePointRight(scale).toBigInteger().abs())
            .reduce(BigInteger.ZERO, BigInteger::max);
    if (type.kind().isReal() && greatest.bitLength() > (type.kind() == Kind.FLOAT ? 22 : 50)) {
      return BigDecimal.ZERO;
    }
    BigInteger common =
        values.stream()
            .map(value -> value.movePointRight(scale).toBigInteger())
            .reduce(BigInteger.ZERO, BigInteger::gcd);
    BigDecimal divisor =
        new BigDecimal(values.stream().distinct().count() < 3 ? BigInteger.ONE : common, scale);
    return !type.kind().hasClock()
        ? divisor
        : DURATIONS.keySet().stream()
            .filter(duration -> divisor.remainder(duration).signum() == 0)
            .reduce(BigDecimal::max)
            .orElseThrow();
  }
}
