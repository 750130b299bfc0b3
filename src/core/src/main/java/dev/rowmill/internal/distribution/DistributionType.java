package dev.rowmill.internal.distribution;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that Rowmill knows of one word of {@code distribution:}. Reading, writing, checking, sampling
 * and explaining go by this.
 *
 * @param reader from the origin of a curve, and a number for each parameter
 * @param arguments those numbers, from the record
 */
public record DistributionType<D extends Distribution.Drawn>(
    String name,
    Class<D> recordType,
    List<Parameter> parameters,
    BiFunction<BigDecimal, List<BigDecimal>, D> reader,
    Function<D, List<BigDecimal>> arguments,
    Function<D, String> description,
    Weights<D> weights) {

  /** How a parameter is spelled. */
  public enum Unit {
    NUMBER,
    COUNT,
    SHARE,
    /** A value of the column. */
    POINT,
    /** A difference of the column's values. */
    DISTANCE,
    /** A distance from the curve's origin, or the point there. */
    FROM_ORIGIN;

    public boolean isInColumnsUnit() {
      return this == POINT || this == DISTANCE || this == FROM_ORIGIN;
    }
  }

  /** One with no {@code fallback} is required. */
  public record Parameter(String key, Unit unit, @Nullable BigDecimal fallback) {
    Parameter(String key, Unit unit) {
      this(key, unit, null);
    }
  }

  /** The weights of that many keys, which are the points of the range if there is one. */
  interface Weights<D> {
    Staircase of(D distribution, long keys, Domain.@Nullable Ordered range);
  }

  public static final List<DistributionType<?>> ALL =
      List.of(
          new DistributionType<>(
              "uniform",
              Distribution.Uniform.class,
              List.of(),
              (origin, numbers) -> new Distribution.Uniform(),
              uniform -> List.of(),
              uniform -> "uniform",
              (uniform, keys, range) -> new Staircase(new long[] {0, keys}, new double[] {1})),
          new DistributionType<>(
              "zipf",
              Distribution.Zipf.class,
              List.of(new Parameter("exponent", Unit.NUMBER, BigDecimal.ONE)),
              (origin, numbers) -> new Distribution.Zipf(numbers.get(0).doubleValue()),
              zipf -> List.of(Literals.shortest(zipf.exponent())),
              zipf -> "zipf " + Quantities.rounded(zipf.exponent()),
              (zipf, keys, range) -> Staircase.zipf(keys, zipf.exponent())),
          curve(
              "normal",
              Distribution.Normal.class,
              List.of(new Parameter("mean", Unit.POINT), new Parameter("stddev", Unit.DISTANCE)),
              (origin, numbers) -> new Distribution.Normal(numbers.get(0), numbers.get(1)),
              normal -> List.of(normal.mean(), normal.stddev())),
          curve(
              "lognormal",
              Distribution.LogNormal.class,
              List.of(
                  new Parameter("median", Unit.FROM_ORIGIN), new Parameter("sigma", Unit.NUMBER)),
              (origin, numbers) ->
                  new Distribution.LogNormal(origin, numbers.get(0), numbers.get(1)),
              curve -> List.of(curve.median(), curve.sigma())),
          curve(
              "exponential",
              Distribution.Exponential.class,
              List.of(new Parameter("mean", Unit.FROM_ORIGIN)),
              (origin, numbers) -> new Distribution.Exponential(origin, numbers.get(0)),
              curve -> List.of(curve.mean())),
          new DistributionType<>(
              "hotspot",
              Distribution.Hotspot.class,
              List.of(new Parameter("keys", Unit.COUNT), new Parameter("share", Unit.SHARE)),
              (origin, numbers) ->
                  new Distribution.Hotspot(
                      numbers.get(0).longValue(), numbers.get(1).doubleValue()),
              hot -> List.of(BigDecimal.valueOf(hot.keys()), Literals.shortest(hot.share())),
              hot -> hot.keys() + " hot keys with " + Quantities.percent(hot.share()),
              (hot, keys, range) -> Staircase.hotspot(keys, hot)),
          // The keys of these two are no single numbers, and have readers of their own.
          new DistributionType<>(
              "calendar",
              Distribution.Calendar.class,
              List.of(),
              (origin, numbers) -> Distribution.Calendar.EVEN,
              calendar -> List.of(),
              calendar -> "calendar in " + calendar.zone(),
              (calendar, keys, range) -> CalendarSteps.staircase(calendar, range)),
          new DistributionType<>(
              "quantiles",
              Distribution.Quantiles.class,
              List.of(),
              (origin, numbers) -> new Distribution.Quantiles(numbers, 0),
              quantiles -> List.of(),
              quantiles -> quantiles.values().size() + " quantiles",
              (quantiles, keys, range) -> QuantileSteps.staircase(quantiles, range)));

  public static Optional<DistributionType<?>> named(String name) {
    return ALL.stream().filter(type -> type.name.equals(name)).findFirst();
  }

  /** A distribution's type; empty for weights, which have a key of their own. */
  public static Optional<DistributionType<?>> of(Distribution.Drawn drawn) {
    return drawn.isUniform()
        ? named("uniform")
        : ALL.stream().filter(type -> type.recordType.isInstance(drawn)).findFirst();
  }

  /** A distribution's parameters with their values, in order. */
  public static Map<Parameter, BigDecimal> argumentsOf(Distribution.Drawn drawn) {
    Map<Parameter, BigDecimal> arguments = new LinkedHashMap<>();
    of(drawn)
        .ifPresent(type ->
            type.numbersOf(drawn)
                .forEach(number -> arguments.put(type.parameters.get(arguments.size()), number)));
    return arguments;
  }

  /** Whether it is over the values of a range, and not over keys. */
  public boolean isCurve() {
    return Distribution.Curve.class.isAssignableFrom(recordType);
  }

  /** Whether a spec must say how many values there are. */
  public boolean needsSize() {
    return !isCurve() && !parameters.isEmpty();
  }

  public boolean hasOrigin() {
    return parameters.stream().anyMatch(parameter -> parameter.unit() == Unit.FROM_ORIGIN);
  }

  public String describe(Distribution.Drawn drawn) {
    return description.apply(cast(drawn));
  }

  Staircase staircase(Distribution.Drawn drawn, long keys, Domain.@Nullable Ordered range) {
    return weights.of(cast(drawn), keys, range);
  }

  private List<BigDecimal> numbersOf(Distribution.Drawn drawn) {
    return arguments.apply(cast(drawn));
  }

  private D cast(Distribution.Drawn drawn) {
    return recordType.cast(drawn.isUniform() ? new Distribution.Uniform() : drawn);
  }

  private static <D extends Distribution.Curve> DistributionType<D> curve(
      String name,
      Class<D> type,
      List<Parameter> parameters,
      BiFunction<BigDecimal, List<BigDecimal>, D> reader,
      Function<D, List<BigDecimal>> arguments) {
    return new DistributionType<>(
        name,
        type,
        parameters,
        reader,
        arguments,
        curve -> name,
        (curve, keys, range) -> {
          if (range == null) {
            throw new BadRequestException(
                "this distribution needs a range of numbers, dates or timestamps");
          }
          return new CurveSteps(curve, range).staircase();
        });
  }
}
