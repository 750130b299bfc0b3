package dev.rowmill.parse;

import static java.util.Objects.requireNonNull;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Literals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a column that say how its rows choose. */
final class DistributionReader {
  private static final List<String> ORDERS =
      List.of("unique", "sequence", "sorted", "clustered", "cover");

  private final SpecMap column;
  private final List<String> orders;

  DistributionReader(SpecMap column) {
    this.column = column;
    orders = ORDERS.stream().filter(column::flag).toList();
  }

  boolean is(String order) {
    return orders.contains(order);
  }

  /** Whether rows pick among the values in any other way than uniformly, each by itself. */
  boolean isPlain() {
    return orders.isEmpty()
        && Stream.of("distribution", "weights", "follows").noneMatch(column::has);
  }

  /** Whether it names a curve, which a range must then suit. */
  boolean hasCurve() {
    return column
        .get(
            "distribution",
            value ->
                value.isMap()
                    && new SpecMap(value)
                        .get("type", type -> type.word().matches("normal|lognormal|exponential"))
                        .orElse(false))
        .orElse(false);
  }

  /** A reference to an ancestor means the row's own, unless it names a distribution. */
  Optional<Distribution> readForReference() {
    return read(null, true, null, new Distribution.Free());
  }

  /**
   * Reads the distribution.
   *
   * @param units of the range that a curve could be over
   * @param sized whether the spec says how many values there are
   * @param fileWeights reads the weights from a field of the column's file, if it has one
   */
  Optional<Distribution> read(
      @Nullable Units units, boolean sized, @Nullable Function<String, Domain.Loaded> fileWeights) {
    return read(units, sized, fileWeights, new Distribution.Uniform());
  }

  private Optional<Distribution> read(
      @Nullable Units units,
      boolean sized,
      @Nullable Function<String, Domain.Loaded> fileWeights,
      Distribution.Drawn namedUniform) {
    boolean shuffle = column.flag("shuffle");
    List<String> drawing = Stream.of("distribution", "weights").filter(column::has).toList();
    List<String> exclusive =
        Stream.concat(Stream.of("follows").filter(column::has), orders.stream())
            .collect(Collectors.toCollection(ArrayList::new));
    column.atMostOne(drawing);
    if (shuffle && !is("cover") && !exclusive.isEmpty()) {
      exclusive.add("shuffle");
    }
    if (!drawing.isEmpty() && (column.has("follows") || is("unique") || is("sequence"))) {
      exclusive.add(drawing.get(0));
    }
    column.atMostOne(exclusive);
    Optional<String> leader = column.get("follows", SpecValue::text);
    Distribution.Drawn drawn =
        column
            .get("distribution", value -> drawn(value, units, sized))
            .map(named -> named.isUniform() ? namedUniform : named)
            .or(() -> column.get("weights", value -> weights(value, fileWeights)))
            .orElseGet(Distribution.Uniform::new);
    return column.build(
        () -> {
          if (leader.isPresent()) {
            return new Distribution.Follows(leader.get());
          }
          if (is("unique") || is("sequence")) {
            return is("unique") ? new Distribution.Unique() : new Distribution.Sequence();
          }
          Distribution rest = shuffle ? new Distribution.Shuffled(drawn) : drawn;
          if (is("cover")) {
            requireSize(sized, "cover");
            return new Distribution.Covering(rest);
          }
          if (is("clustered")) {
            return new Distribution.Clustered(drawn);
          }
          return is("sorted") ? new Distribution.Sorted(drawn) : rest;
        });
  }

  private static Distribution.@Nullable Drawn drawn(
      SpecValue value, @Nullable Units units, boolean sized) {
    SpecMap map = value.isMap() ? new SpecMap(value, SpecKeys.DISTRIBUTION) : SpecMap.empty(value);
    Function<SpecValue, @Nullable String> name =
        text -> SpecKeys.choice(text, SpecKeys.DISTRIBUTIONS, "distribution");
    String type =
        value.isMap() ? map.require("type", name).orElse("") : requireNonNull(name.apply(value));
    if (type.equals("zipf") || type.equals("hotspot")) {
      requireSize(sized, type);
    }
    Supplier<Distribution.@Nullable Drawn> maker =
        switch (type) {
          case "zipf" -> {
            BigDecimal exponent = map.get("exponent", SpecValue::number).orElse(BigDecimal.ONE);
            yield () -> new Distribution.Zipf(exponent.doubleValue());
          }
          case "hotspot" -> {
            Optional<Long> keys = map.require("keys", SpecValue::count);
            Optional<Double> share = map.require("share", SpecValue::share);
            yield () -> new Distribution.Hotspot(keys.orElseThrow(), share.orElseThrow());
          }
          case "normal", "lognormal", "exponential" -> {
            if (units == null) {
              throw new BadRequestException(
                  type + " needs a range of numbers, dates or timestamps");
            }
            yield curve(type, map, units);
          }
          default -> Distribution.Uniform::new;
        };
    map.checkAllUsed("a " + type + " distribution");
    return map.build(maker).orElse(null);
  }

  private static Supplier<Distribution.@Nullable Drawn> curve(
      String type, SpecMap map, Units units) {
    if (type.equals("normal")) {
      Optional<BigDecimal> mean = map.require("mean", units::point);
      Optional<BigDecimal> stddev = map.require("stddev", units::distance);
      return () -> new Distribution.Normal(mean.orElseThrow(), stddev.orElseThrow());
    }
    if (type.equals("exponential")) {
      Optional<BigDecimal> mean = map.require("mean", units::fromOrigin);
      return () -> new Distribution.Exponential(units.origin(), mean.orElseThrow());
    }
    Optional<BigDecimal> median = map.require("median", units::fromOrigin);
    Optional<BigDecimal> sigma = map.require("sigma", SpecValue::number);
    return () ->
        new Distribution.LogNormal(units.origin(), median.orElseThrow(), sigma.orElseThrow());
  }

  private static Distribution.Drawn weights(
      SpecValue value, @Nullable Function<String, Domain.Loaded> fileWeights) {
    if (value.isList() || fileWeights == null) {
      return new Distribution.Weighted(
          value.list().stream()
              .map(weight -> Literals.number(weight.text().replaceFirst(" ?%$", "")).doubleValue())
              .toList());
    }
    return new Distribution.WeightedByFile(fileWeights.apply(value.text()));
  }

  private static void requireSize(boolean sized, String who) {
    if (!sized) {
      throw new BadRequestException(
          who + " needs to know how many values there are; give a cardinality, or min and max");
    }
  }
}
