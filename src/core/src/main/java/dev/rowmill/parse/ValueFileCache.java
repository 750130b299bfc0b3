package dev.rowmill.parse;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.input.ValueFiles;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads each file of values once, however many columns name it. */
final class ValueFileCache {
  private final Function<String, Location> locate;
  private final Map<List<Object>, Domain.Loaded> read = new HashMap<>();

  ValueFileCache(Function<String, Location> locate) {
    this.locate = locate;
  }

  Domain.Loaded mapping(String path, ScalarType type, long cardinality) {
    BadRequestException.checkRange("the cardinality", cardinality, 1, Long.MAX_VALUE);
    Location location = locate.apply(path);
    return read.computeIfAbsent(
        List.of(location, type, cardinality),
        unused -> ValueFiles.mapping(location, type, cardinality));
  }

  Domain.Loaded values(String path, ScalarType type, @Nullable String field) {
    Location location = locate.apply(path);
    return read.computeIfAbsent(
        List.of(location, type, Optional.ofNullable(field)),
        unused -> ValueFiles.values(location, type, field));
  }

  Domain.Loaded weights(String path, String field) {
    Domain.Loaded weights = values(path, ScalarType.DOUBLE, field);
    return read.computeIfAbsent(
        List.of(weights, "weights"),
        unused -> {
          double[] total = {0};
          ValueFiles.forEach(
              weights,
              (key, bytes, from, length) -> {
                double weight = Double.longBitsToDouble(Words.get(bytes, from));
                Distribution.Weighted.checkWeight(weight);
                total[0] += weight;
              });
          Distribution.Weighted.checkTotal(total[0]);
          return weights;
        });
  }

  Domain.Loaded withoutRepeats(Domain.Loaded domain) {
    return read.computeIfAbsent(List.of(domain), unused -> ValueFiles.withoutRepeats(domain));
  }
}
