package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a column that say how its rows choose. */
public final class DistributionReader {
  private static final List<String> ORDERS =
      List.of("unique", "sequence", "sorted", "clustered", "cover");

  private static final double DEFAULT_FANOUT = 5;

  private final SpecMap column;
  private final List<String> orders;

  DistributionReader(SpecMap column) {
    this.column = column;
    orders = ORDERS.stream().filter(column::flag).toList();
  }

  /** The keys that are true of a distribution. */
  public static List<String> flagsOf(Distribution how) {
    String order =
        how instanceof Distribution.Covering
            ? "cover"
            : how instanceof Distribution.Sorted
                ? "sorted"
                : how instanceof Distribution.Clustered
                    ? "clustered"
                    : how.isSequence() ? "sequence" : how.neverRepeats() ? "unique" : null;
    return Stream.concat(
            Stream.ofNullable(order), Stream.of("shuffle").filter(flag -> how.isShuffled()))
        .toList();
  }

  boolean is(String order) {
    return orders.contains(order);
  }

  /** Whether rows pick among the values in any other way than uniformly, each by itself. */
  boolean isPlain() {
    return orders.isEmpty()
        && Stream.of("distribution", "weights", "follows").noneMatch(column::has);
  }

  /** Reports any key that says how rows choose, since this one does. */
  void refuseBeside(String key) {
    refuseOrders(key);
    column.atMostOne(Stream.of(key, "distribution", "weights").filter(column::has).toList());
  }

  /** Reports any key that is about keys, which a column with this has none of. */
  void refuseOrders(String what) {
    column.atMostOne(
        Stream.of(
                Stream.of(what),
                orders.stream(),
                Stream.of("follows", "shuffle").filter(column::has))
            .flatMap(keys -> keys)
            .toList());
  }

  /** A reference to an ancestor means the row's own, unless it names a distribution. */
  Optional<Distribution> readForReference() {
    if (column.flag("tree")) {
      refuseBeside("tree");
      long roots = column.get("roots", SpecValue::count).orElse(1L);
      double fanout =
          column.get("fanout", value -> value.number().doubleValue()).orElse(DEFAULT_FANOUT);
      return column.build(() -> new Distribution.Tree(roots, fanout));
    }
    return read(null, true, false, new Distribution.Free());
  }

  /**
   * Reads the distribution.
   *
   * @param units of the range that a curve could be over
   * @param sized whether the spec says how many values there are
   * @param hasFields whether the column's values are a field of a file, of which another can hold
   *     weights
   */
  Optional<Distribution> read(@Nullable Units units, boolean sized, boolean hasFields) {
    return read(units, sized, hasFields, new Distribution.Uniform());
  }

  private Optional<Distribution> read(
      @Nullable Units units, boolean sized, boolean hasFields, Distribution.Drawn namedUniform) {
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
            .or(() -> column.get("weights", value -> weights(value, hasFields)))
            .orElseGet(Distribution.Uniform::new);
    return column.build(() -> {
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
    SpecMap map = keysOf(value);
    DistributionType<?> known = typeOf(map).orElse(null);
    if (known == null) {
      return null;
    }
    String type = known.name();
    if (type.equals(CalendarKeys.TYPE)) {
      return CalendarKeys.read(map);
    }
    if (type.equals(QuantileKeys.TYPE)) {
      return QuantileKeys.read(map, units);
    }
    if (known.isCurve() && units == null) {
      throw new BadRequestException(type + " needs a range of numbers, dates or timestamps");
    }
    requireSize(sized || !known.needsSize(), type);
    Units given = units != null ? units : Units.NUMBERS;
    Units own =
        known.hasOrigin() ? map.get("origin", given::point).map(given::from).orElse(given) : given;
    List<Optional<BigDecimal>> arguments =
        known.parameters().stream()
            .map(parameter ->
                parameter.fallback() == null
                    ? map.require(parameter.key(), number -> own.read(parameter.unit(), number))
                    : map.get(parameter.key(), number -> own.read(parameter.unit(), number))
                        .or(() -> Optional.ofNullable(parameter.fallback())))
            .toList();
    map.checkAllUsed("a " + type + " distribution");
    return map.build(() ->
            known
                .reader()
                .apply(own.origin(), arguments.stream().map(Optional::orElseThrow).toList()))
        .orElse(null);
  }

  /** A bare name is short for {type: ...}. */
  static SpecMap keysOf(SpecValue distribution) {
    if (distribution.isMap()) {
      return new SpecMap(distribution, SpecKeys.DISTRIBUTION);
    }
    SpecKeys.choice(distribution, SpecKeys.DISTRIBUTIONS, "distribution");
    return SpecMap.of("type", distribution);
  }

  static Optional<DistributionType<?>> typeOf(SpecMap keys) {
    return keys.require(
            "type", name -> SpecKeys.choice(name, SpecKeys.DISTRIBUTIONS, "distribution"))
        .flatMap(DistributionType::named);
  }

  static double weight(SpecValue value) {
    return Literals.number(value.text().replaceFirst(" ?%$", "")).doubleValue();
  }

  private static Distribution.Drawn weights(SpecValue value, boolean hasFields) {
    if (value.isList() || !hasFields) {
      return new Distribution.Weighted(
          value.list().stream().map(DistributionReader::weight).toList());
    }
    return new Distribution.WeightedByFile(value.text());
  }

  private static void requireSize(boolean sized, String who) {
    if (!sized) {
      throw new BadRequestException(
          who + " needs to know how many values there are; give a cardinality, or min and max");
    }
  }
}
