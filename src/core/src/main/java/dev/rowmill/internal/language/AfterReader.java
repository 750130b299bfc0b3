package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Times;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column that is another plus an offset. */
final class AfterReader {
  private AfterReader() {}

  static Optional<Values> read(SpecMap map) {
    Optional<String> base = map.get("after", SpecValue::text);
    boolean isDuration =
        Stream.of("min", "max", "step")
            .anyMatch(
                key -> map.get(key, value -> value.hasUnit() && !value.isDate()).orElse(false));
    Units units = Units.ofOffsets(isDuration);
    Function<SpecValue, Times.@Nullable Span> offset =
        value -> {
          if (value.isDate()) {
            throw new BadRequestException(
                "with after this is an offset, such as 3d or 10, and no date; an expr such as least(x, TIMESTAMP '2024-12-31') can cap the result");
          }
          return isDuration ? Times.duration(value.text()) : new Times.Span(0, value.number());
        };
    Times.Span none = new Times.Span(0, BigDecimal.ZERO);
    Times.Span min = map.get("min", offset).orElse(none);
    Times.Span max = map.require("max", offset).orElse(none);
    Times.Span step = map.get("step", offset).orElse(none);
    DistributionReader choice = new DistributionReader(map);
    map.atMostOne(
        Stream.of("after", "unique", "sequence", "sorted", "clustered", "cover", "follows")
            .filter(key ->
                key.equals("after") || choice.is(key) || (key.equals("follows") && map.has(key)))
            .filter(key -> !map.isStored())
            .toList());
    return choice
        .read(units, true, false)
        .flatMap(how ->
            map.build(() ->
                new Values.After(
                    base.orElseThrow(),
                    min.seconds(),
                    max.seconds(),
                    step.seconds(),
                    isDuration,
                    how,
                    new Values.After.InMonths(min.months(), max.months(), step.months()))));
  }
}
