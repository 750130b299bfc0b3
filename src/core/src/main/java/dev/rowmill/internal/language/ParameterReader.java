package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.domain.DefaultRanges;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Parameter;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a column whose bounds and parameters can come from the row. */
final class ParameterReader {
  private final SpecMap column;
  private final ScalarType type;
  private final BigDecimal step;
  private final int stepMonths;
  private Distribution.@Nullable Calendar calendar;
  private final Map<String, Parameter> parameters = new HashMap<>();

  ParameterReader(SpecMap column, ScalarType type) {
    this.column = column;
    this.type = type;
    stepMonths = Units.monthsOfStep(column, type);
    step =
        stepMonths > 0
            ? BigDecimal.ZERO
            : column
                .get("step", new Units(type, false, BigDecimal.ZERO)::distance)
                .orElse(BigDecimal.ZERO);
    SpecKeys.BOUNDS.forEach(key -> read(column, key, value -> value.valueOf(type)));
  }

  static boolean hasComputed(SpecMap column) {
    return SpecKeys.BOUNDS.stream()
            .anyMatch(key -> column.peek(key).filter(SpecValue::isComputed).isPresent())
        || column
            .peek("distribution")
            .filter(SpecValue::isMap)
            .map(SpecMap::new)
            .filter(map ->
                map.keys().stream().anyMatch(key -> map.peek(key).orElseThrow().isComputed()))
            .isPresent();
  }

  Optional<Values> conditional() {
    String name = column.get("distribution", this::distribution).orElse("uniform");
    column.checkAllUsed("a column with parameters from the row");
    return column.build(
        () -> new Values.Conditional(type, step, stepMonths, name, parameters, calendar));
  }

  Optional<Values> walk() {
    Optional<Boolean> unused =
        column.get(
            "walk",
            value -> {
              SpecMap map = new SpecMap(value, SpecKeys.WALK);
              map.require("stddev", any -> true);
              SpecKeys.WALK.forEach(key -> read(map, key, SpecValue::number));
              return map.isBroken() ? null : true;
            });
    column.checkAllUsed("a walk");
    return column.build(() -> new Values.Walk(type, step, parameters));
  }

  private @Nullable String distribution(SpecValue value) {
    SpecMap map = DistributionReader.keysOf(value);
    DistributionType<?> known = DistributionReader.typeOf(map).orElse(null);
    if (known == null) {
      return null;
    }
    if (known.name().equals(QuantileKeys.TYPE)) {
      throw new BadRequestException(
          "quantiles take no bounds from the row; use after, whose offsets can have them");
    }
    if (known.name().equals(CalendarKeys.TYPE)) {
      calendar = CalendarKeys.read(map);
      return calendar == null ? null : known.name();
    }
    Units units =
        Units.of(
            type,
            parameters.get("min") instanceof Parameter.Constant min
                ? min.value()
                : DefaultRanges.min(type));
    for (DistributionType.Parameter parameter : known.parameters()) {
      if (parameter.fallback() == null) {
        map.require(parameter.key(), any -> true);
      }
      read(
          map,
          parameter.key(),
          number -> {
            if (parameter.unit() == DistributionType.Unit.FROM_ORIGIN
                && type.kind().isTime()
                && number.isDate()
                && parameters.get("min") instanceof Parameter.Computed) {
              throw new BadRequestException(
                  "this curve starts at the row's min, so give a duration, such as 3d");
            }
            return units.read(parameter.unit(), number);
          });
    }
    map.checkAllUsed("a " + known.name() + " distribution with parameters from the row");
    return map.isBroken() ? null : known.name();
  }

  private void read(SpecMap map, String key, Function<SpecValue, BigDecimal> constant) {
    map.<Parameter>get(
            key,
            value ->
                value.isComputed()
                    ? Optional.ofNullable(value.sql()).map(Parameter.Computed::new).orElse(null)
                    : new Parameter.Constant(constant.apply(value)))
        .ifPresent(parameter -> parameters.put(key, parameter));
  }
}
