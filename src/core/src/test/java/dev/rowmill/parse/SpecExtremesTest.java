package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.Generated;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values at the ends of what a type holds, and defaults that must give way. */
class SpecExtremesTest {
  private static final Pattern ADDRESS =
      Pattern.compile("[a-z0-9]+([._-][a-z0-9]+)*@[a-z0-9-]+(\\.[a-z0-9-]+)+");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: long                                           | 9223372036854775807 | 9223372036854775806
          type: long, min: -9223372036854775808                | 9223372036854775807 | -2
          type: long, min: 0, max: 9223372036854775807         | 1000                | 999
          type: long, min: 0, max: 9223372036854775807         | 9223372036854775807 | 9223372036854775806
          type: decimal, precision: 38, scale: 0, max: 1e30    | 1000                | 999
          type: decimal, precision: 38, scale: 2               | 9000000000000000001 | 90000000000000000.00
          type: double, step: 1                                | 1000000000001       | 1.0E12
          type: float, step: 0.5                               | 3000001             | 1500000.0
          """)
  void aSequenceTakesEveryStepAsFarAsItsTypeGoes(String keys, long rows, String last) {
    Selection table = Selection.of(Generated.table(rows, "c: {sequence: true, " + keys + "}"));
    assertThat(Generated.columns(table.withRows(new RowRange(rows - 1, rows))).get("c").get(0))
        .hasToString(last);
  }

  @Test
  void anOffsetFitsAfterASequenceThatEndsLongBeforeItsType() {
    assertThat(
            Generated.columns(
                    Generated.table(
                        2, "t: {type: timestamp, sequence: true}, c: {after: t, min: 1d, max: 1d}"),
                    "t")
                .get("c"))
        .map(Object::toString)
        .containsExactly("2000-01-02T00:00:00Z", "2000-01-02T00:00:01Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "min: -1.7e308, max: 1.7e308",
        "min: 1e-300, max: 1e-290",
        "min: 0, max: 1e-306",
        "min: 0, max: 1e-315"
      })
  void extremeDoublesAreTheNearestToTheirDecimals(String bounds) {
    Spec spec =
        Generated.table(
            3000, "c: {type: double, cardinality: 3000, sequence: true, " + bounds + "}");
    Domain.Range range =
        (Domain.Range) ((Values.Keyed) spec.table("t").column("c").values()).domain();
    assertThat(Generated.columns(spec, "t").get("c"))
        .isEqualTo(
            LongStream.range(0, 3000)
                .mapToObj(key ->
                    range
                        .steps()
                        .multiply(BigInteger.valueOf(key))
                        .divide(BigInteger.valueOf(2999)))
                .map(point ->
                    Double.valueOf(
                        range.min().add(range.step().multiply(new BigDecimal(point))).toString()))
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c: {type: timestamp, distribution: {type: normal, mean: 1970-01-01T00:00:01Z, stddev: 50ms}}                        | 1    | 0.05
          t: {values: [1970-01-01T00:00:00Z]}, c: {after: t, max: 10s, distribution: {type: exponential, mean: 200ms}}        | 0.2  | 0.2
          f: {type: float, max: 0}, c: {after: f, max: 100, distribution: {type: exponential, mean: 0.02}}                    | 0.02 | 0.02
          d: {type: decimal, precision: 38, max: 0}, c: {after: d, max: 1e30, distribution: {type: exponential, mean: 40}}    | 40   | 40
          c: {type: double, cardinality: 200, distribution: {type: normal, mean: 0, stddev: 1}}                               | 0    | 1
          c: {type: int, cardinality: 200, distribution: {type: normal, mean: 0, stddev: 10}}                                 | 0    | 10
          c: {type: double, max: 0, distribution: {type: normal, mean: -50, stddev: 5}}                                       | -50  | 5
          """)
  void aCurveHasItsMeanAndSpreadWhereADefaultWouldHideIt(
      String columns, double mean, double stddev) {
    SummaryStatistics seen = new SummaryStatistics();
    for (Object value : Generated.columns(Generated.table(20_000, columns), "t").get("c")) {
      seen.addValue(
          value instanceof Instant time
              ? time.toEpochMilli() / 1e3
              : ((Number) value).doubleValue());
    }
    assertThat(seen.getMean()).isCloseTo(mean, within(stddev / 25));
    assertThat(seen.getStandardDeviation()).isCloseTo(stddev, within(stddev / 20));
  }

  @Test
  void aCurveBuiltFromRecordsIsAsFineAsOneThatWasRead() {
    ScalarType type = ScalarType.decimal(38, 2);
    Values prices =
        new Values.Keyed(
            Domain.Range.of(type, BigDecimal.ZERO, type.greatest(), new BigDecimal("0.01")),
            new Distribution.LogNormal(BigDecimal.ZERO, BigDecimal.valueOf(40), BigDecimal.ONE));
    List<Object> values =
        Generated.columns(
                Spec.of(1, new Table("t", 10_001, List.of(new Column("c", prices, 0)))), "t")
            .get("c");
    assertThat(
            values.stream().map(BigDecimal.class::cast).sorted().toList().get(5000).doubleValue())
        .isCloseTo(40, within(2.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"en", "ja", "zh_CN", "ru", "he", "ar", "ko", "fa", "fr", "pt-BR"})
  void addressesAndUrlsAreValidInAnyLocale(String locale) {
    String keys = ", cardinality: 200, locale: " + locale + "}";
    Map<String, List<Object>> columns =
        Generated.columns(
            Generated.table(
                1000,
                "a: {faker: internet.emailAddress"
                    + keys
                    + ", b: {faker: internet.safeEmailAddress, unique: true"
                    + keys
                    + ", url: {faker: internet.url"
                    + keys),
            "t");
    assertThat(columns.get("a")).map(Object::toString).allMatch(ADDRESS.asMatchPredicate());
    assertThat(columns.get("b"))
        .map(Object::toString)
        .allMatch(ADDRESS.asMatchPredicate())
        .doesNotHaveDuplicates();
    // java.net.URI knows only ASCII hosts.
    assertThat(columns.get("url"))
        .map(url -> URI.create(url.toString().replaceAll("[^\\p{ASCII}]", "x")).getHost())
        .doesNotContainNull();
  }

  @ParameterizedTest
  @CsvSource({
    "name.firstName, en",
    "name.fullName, ja",
    "address.streetAddress, en",
    "company.name, ru",
    "lorem.word, en"
  })
  void namesAndProseCanBeUnique(String method, String locale) {
    assertThat(
            Generated.column(
                100,
                "{faker: " + method + ", locale: " + locale + ", cardinality: 20, unique: true}"))
        .doesNotHaveDuplicates();
  }
}
