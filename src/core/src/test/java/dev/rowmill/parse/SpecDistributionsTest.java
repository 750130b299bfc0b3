package dev.rowmill.parse;

import static dev.rowmill.Generated.column;
import static dev.rowmill.Generated.columns;
import static dev.rowmill.Generated.counts;
import static dev.rowmill.Generated.rows;
import static dev.rowmill.Generated.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.AbstractRealDistribution;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a spec's rows choose among their values, against commons-math3's distributions. */
class SpecDistributionsTest {
  private static final int ROWS = 200_000;

  static Stream<Arguments> curves() {
    return Stream.of(
        Arguments.of("int", 0, 20, "normal, mean: 7, stddev: 4", new NormalDistribution(7, 4)),
        Arguments.of(
            "double", -50, 300, "normal, mean: 100, stddev: 60", new NormalDistribution(100, 60)),
        Arguments.of(
            "double", -60, -50, "normal, mean: 0, stddev: 10", new NormalDistribution(0, 10)),
        Arguments.of(
            "long",
            0,
            100_000,
            "lognormal, median: 20K, sigma: 0.8",
            new LogNormalDistribution(Math.log(20_000), 0.8)),
        Arguments.of(
            "decimal",
            -10,
            40,
            "lognormal, median: 5, sigma: 2",
            new LogNormalDistribution(Math.log(5), 2)),
        Arguments.of("int", 0, 20, "exponential, mean: 5", new ExponentialDistribution(5)),
        Arguments.of(
            "float", 100, 500, "exponential, mean: 150", new ExponentialDistribution(150)));
  }

  @ParameterizedTest
  @MethodSource("curves")
  void aCurveIsTruncatedToItsRangeWhetherSortedOrNot(
      String type, int min, int max, String curve, AbstractRealDistribution oracle) {
    // Each value stands for those nearest to it.
    double half =
        type.equals("int") || type.equals("long") ? 0.5 : type.equals("decimal") ? 0.005 : 0;
    double width = (max - min) / 20.0;
    double[] shares =
        IntStream.rangeClosed(0, 20)
            .mapToDouble(bin ->
                oracle.probability(
                    min + bin * width - half, Math.min(max + half, min + (bin + 1) * width - half)))
            .toArray();
    for (boolean sorted : List.of(false, true)) {
      List<Double> values =
          column(
                  ROWS,
                  "{type: %s, min: %d, max: %d, sorted: %b, distribution: {type: %s}}"
                      .formatted(type, min, max, sorted, curve))
              .stream()
              .map(value -> ((Number) value).doubleValue())
              .toList();
      long[] counts = new long[21];
      values.forEach(value -> counts[(int) ((value - min) / width + 1e-9)]++);
      int[] possible = IntStream.rangeClosed(0, 20).filter(bin -> shares[bin] > 1e-12).toArray();
      assertThat(IntStream.of(possible).mapToLong(bin -> counts[bin]).sum()).isEqualTo(ROWS);
      ChiSquare.assertFits(
          IntStream.of(possible).mapToLong(bin -> counts[bin]).toArray(),
          IntStream.of(possible).mapToDouble(bin -> shares[bin]).toArray());
      assertThat(values.equals(values.stream().sorted().toList())).isEqualTo(sorted);
    }
  }

  @Test
  void aNarrowCurveStaysSharpInAHugeRange() {
    LongSummaryStatistics values =
        column(
                ROWS,
                "{type: long, distribution: {type: normal, mean: 4000000000000000001, stddev: 2}}")
            .stream()
            .mapToLong(value -> (Long) value - 4_000_000_000_000_000_001L)
            .summaryStatistics();
    assertThat(values.getAverage()).isCloseTo(0, within(0.02));
    assertThat(values.getMax()).isBetween(7L, 12L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "normal, mean: 2024-01-31, stddev: 5d",
        "exponential, mean: 2024-01-31",
        "exponential, mean: 30d"
      })
  void aCurveOverTimesTakesDatesAndDurations(String curve) {
    assertThat(
            column(
                    ROWS,
                    "{type: date, min: 2024-01-01, max: 2026-01-01, distribution: {type: "
                        + curve
                        + "}}")
                .stream()
                .mapToLong(date -> ((LocalDate) date).toEpochDay())
                .average()
                .orElseThrow())
        .isCloseTo((double) LocalDate.of(2024, 1, 31).toEpochDay(), within(0.3));
  }

  @ParameterizedTest
  @CsvSource({"0.8,false", "1,true", "2,true"})
  void zipfHasItsSharesWhetherSortedOrNot(double exponent, boolean sorted) {
    ZipfDistribution oracle = new ZipfDistribution(1000, exponent);
    long[] counts = new long[10];
    column(
            ROWS,
            "{type: int, min: 1, max: 1000, sorted: "
                + sorted
                + ", distribution: {type: zipf, exponent: "
                + exponent
                + "}}")
        .forEach(rank -> counts[31 - Integer.numberOfLeadingZeros((Integer) rank)]++);
    ChiSquare.assertFits(
        counts,
        IntStream.range(0, 10)
            .mapToDouble(
                octave -> oracle.cumulativeProbability((1 << octave) - 1, (2 << octave) - 1))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "weights: [0.9, 0, 0.1] | 0.9 0 0.1",
        "weights: [9, 0, 1] | 0.9 0 0.1",
        "weights: [50%, 25%, 25%], sorted: true | 0.5 0.25 0.25",
        "distribution: {type: hotspot, keys: 1, share: 40%} | 0.4 0.3 0.3"
      })
  void weightsAndHotspotsGiveTheirShares(String keys, String shares) {
    Map<Object, Long> counts = counts(column(ROWS, "{type: int, cardinality: 3, " + keys + "}"));
    List<String> expected = List.of(shares.split(" "));
    for (int key = 0; key < 3; key++) {
      double share = Double.parseDouble(expected.get(key));
      assertThat((double) counts.getOrDefault(key, 0L) / ROWS)
          .isCloseTo(share, within(share == 0 ? 0 : 0.004));
    }
  }

  @Test
  void shuffleMovesTheFrequentKeys() {
    Map<Object, Long> counts =
        counts(column(ROWS, "{type: int, cardinality: 1000, distribution: zipf, shuffle: true}"));
    assertThat(
            counts.entrySet().stream()
                .sorted(Map.Entry.<Object, Long>comparingByValue().reversed())
                .limit(30)
                .mapToInt(hot -> (Integer) hot.getKey())
                .average()
                .orElseThrow())
        .isBetween(350.0, 650.0);
  }

  @Test
  void coverGivesEveryValueARowThatIsNotNull() {
    Map<Object, Long> counts =
        counts(
            column(
                10_000,
                "{type: int, cardinality: 5000, cover: true, distribution: {type: zipf, exponent: 3}, nulls: 40%}"));
    assertThat(counts).hasSize(5001);
    assertThat(counts.get(null) / 10_000.0).isCloseTo(0.4, within(0.015));
    assertThat(counts.get(0) / 1000.0).isCloseTo(0.832, within(0.05));
  }

  @Test
  void aFollowerHasTheSameKeyAndIsNullWithItsLeader() {
    Map<String, List<Object>> columns =
        columns(
            table(
                1000,
                "word: {values: [zero, one, two], follows: n}, n: {type: int, cardinality: 3, distribution: zipf, nulls: 20%}"),
            "t");
    assertThat(new HashSet<>(rows(columns, "n", "word")))
        .containsExactlyInAnyOrder(
            List.of(0, "zero"), List.of(1, "one"), List.of(2, "two"), Arrays.asList(null, null));
  }
}
