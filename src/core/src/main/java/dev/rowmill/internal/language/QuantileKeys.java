package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the keys of the distribution {@code quantiles}. */
final class QuantileKeys {
  static final String TYPE = "quantiles";
  static final List<String> KEYS = List.of("values", "cardinality");

  private QuantileKeys() {}

  static Distribution.@Nullable Quantiles read(SpecMap map, @Nullable Units units) {
    if (units == null) {
      throw new BadRequestException("quantiles need a range of numbers, dates or timestamps");
    }
    Optional<List<BigDecimal>> values =
        map.require("values", list -> list.list().stream().map(units::point).toList());
    Optional<Long> cardinality =
        map.get(
            "cardinality",
            value -> {
              Checks.range("it", value.count(), 1, Long.MAX_VALUE);
              return value.count();
            });
    map.checkAllUsed("a distribution of quantiles");
    return map.build(() -> new Distribution.Quantiles(values.orElseThrow(), cardinality.orElse(0L)))
        .orElse(null);
  }

  static Map<String, Object> write(Distribution.Quantiles quantiles, Units units) {
    Map<String, Object> keys = new LinkedHashMap<>(Map.of("type", TYPE));
    keys.put(
        "values",
        quantiles.values().stream()
            .map(value -> units.write(DistributionType.Unit.POINT, value))
            .toList());
    if (quantiles.cardinality() > 0) {
      keys.put("cardinality", quantiles.cardinality());
    }
    return keys;
  }
}
