package dev.rowmill.internal.distribution;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The weights that {@link Distribution.Quantiles} give the keys of a range. */
final class QuantileSteps {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private QuantileSteps() {}

  static Staircase staircase(Distribution.Quantiles quantiles, Domain.@Nullable Ordered range) {
    if (range == null) {
      throw new BadRequestException("quantiles need a range of numbers, dates or timestamps");
    }
    BigDecimal lastKey = BigDecimal.valueOf(range.cardinality() - 1);
    BigDecimal width = range.max().subtract(range.min());
    if (width.signum() == 0 || lastKey.signum() == 0) {
      return new Staircase(new long[] {0, range.cardinality()}, new double[] {1});
    }
    // Key k has the places from k up to k + 1.
    List<BigDecimal> places =
        quantiles.values().stream()
            .map(value ->
                value
                    .subtract(range.min())
                    .multiply(lastKey)
                    .divide(width, MathContext.DECIMAL128)
                    .add(HALF))
            .toList();
    long[] edges =
        LongStream.concat(
                LongStream.of(0, range.cardinality()),
                places.stream()
                    .mapToLong(place -> place.max(BigDecimal.ZERO).min(lastKey).longValue())
                    .flatMap(key -> LongStream.of(key, key + 1)))
            .sorted()
            .distinct()
            .toArray();
    double[] below =
        LongStream.of(edges)
            .mapToDouble(edge -> stretchesBelow(places, BigDecimal.valueOf(edge)))
            .toArray();
    if (below[0] == below[below.length - 1]) {
      throw new BadRequestException("the quantiles lie outside min and max");
    }
    return new Staircase(
        edges,
        IntStream.range(1, edges.length)
            .mapToDouble(step -> below[step] - below[step - 1])
            .toArray());
  }

  private static double stretchesBelow(List<BigDecimal> places, BigDecimal edge) {
    int above =
        -1
            - Collections.binarySearch(
                places, edge, (place, key) -> place.compareTo(key) < 0 ? -1 : 1);
    if (above == 0 || above == places.size()) {
      return Math.max(0, above - 1);
    }
    BigDecimal start = places.get(above - 1);
    return above
        - 1
        + edge.subtract(start)
            .divide(places.get(above).subtract(start), MathContext.DECIMAL64)
            .doubleValue();
  }
}
