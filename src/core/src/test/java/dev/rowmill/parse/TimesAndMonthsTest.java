package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.ChiSquare;
import dev.rowmill.Generated;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Datetimes, times of day and calendar durations, against java.time. */
class TimesAndMonthsTest {
  @ParameterizedTest
  @CsvSource({"1mo, 1", "P1M, 1", "3 months, 3", "1y, 12", "P1Y6M, 18", "0.5y, 6"})
  void stepsCountFromMin(String step, int months) {
    LocalDateTime first = LocalDateTime.parse("1896-01-31T23:30:00.250");
    assertThat(
            Generated.column(
                400, "{type: datetime, min: %s, step: %s, sequence: true}".formatted(first, step)))
        .isEqualTo(
            IntStream.range(0, 400)
                .mapToObj(row -> first.plusMonths((long) row * months))
                .toList());
  }

  @Test
  void aRangeOfMonthsHasExactlyItsPoints() {
    Map<Object, Long> counts =
        Generated.counts(
            Generated.column(3000, "{type: date, min: 2023-12-31, max: 2024-04-29, step: 1mo}"));
    assertThat(counts.keySet())
        .map(Object::toString)
        .containsExactlyInAnyOrder("2023-12-31", "2024-01-31", "2024-02-29", "2024-03-31");
    ChiSquare.assertEven(counts.values().stream().mapToLong(count -> count).toArray());
    assertThat(
            Set.copyOf(
                Generated.column(99, "{type: date, min: 2024-01-01, step: 1y, cardinality: 3}")))
        .map(Object::toString)
        .containsExactlyInAnyOrder("2024-01-01", "2025-01-01", "2026-01-01");
    assertThat(
            Generated.column(
                12, "{type: date, min: 2024-01-01, max: 2024-12-01, step: 1mo, unique: true}"))
        .doesNotHaveDuplicates();
  }

  @Test
  void offsetsInMonthsEndWhereTheMonthDoes() {
    Map<String, List<Object>> columns =
        Generated.columns(
            Generated.table(
                20_000,
                """
                start: {type: date, min: 2024-01-28, max: 2024-01-31},
                next: {after: start, min: 1mo, max: 1mo},
                earlier: {after: start, min: -1y2d, max: -1y2d},
                whole: {after: start, min: -1mo, max: 2mo, step: 1mo},
                stepped: {type: date, min: {expr: start}, max: 2024-04-29, step: 1mo},
                within: {after: start, min: 1d, max: 1mo},
                soon: {after: start, max: 1y, distribution: {type: exponential, mean: 10d}},
                moment: {type: timestamp, min: 2023-01-31, max: 2023-02-01},
                expires: {after: moment, max: 1mo}\
                """),
            "t");
    Map<LocalDate, List<List<Object>>> byStart =
        Generated.rows(columns, "start", "next", "earlier", "whole", "stepped", "within").stream()
            .collect(Collectors.groupingBy(row -> (LocalDate) row.get(0)));
    assertThat(byStart)
        .hasSize(4)
        .allSatisfy((start, rows) -> {
          IntFunction<Set<Object>> values =
              column -> rows.stream().map(row -> row.get(column)).collect(Collectors.toSet());
          assertThat(values.apply(1)).containsExactly(start.plusMonths(1));
          assertThat(values.apply(2)).containsExactly(start.minusYears(1).minusDays(2));
          assertThat(values.apply(3))
              .containsExactlyInAnyOrder(
                  start.minusMonths(1), start, start.plusMonths(1), start.plusMonths(2));
          assertThat(values.apply(4))
              .containsExactlyInAnyOrderElementsOf(
                  IntStream.range(0, 5)
                      .mapToObj(start::plusMonths)
                      .filter(day -> day.isBefore(LocalDate.of(2024, 4, 30)))
                      .toList());
          assertThat(values.apply(5))
              .containsExactlyInAnyOrderElementsOf(
                  start.plusDays(1).datesUntil(start.plusMonths(1).plusDays(1)).toList());
        });
    assertThat(
            Generated.rows(columns, "start", "soon").stream()
                .mapToLong(
                    row -> ChronoUnit.DAYS.between((LocalDate) row.get(0), (LocalDate) row.get(1)))
                .average()
                .orElseThrow())
        .isBetween(9.7, 10.3);
    assertThat(Generated.rows(columns, "moment", "expires"))
        .allMatch(row -> {
          Instant moment = (Instant) row.get(0);
          Instant expires = (Instant) row.get(1);
          return expires.equals(expires.truncatedTo(ChronoUnit.SECONDS))
              && !expires.isBefore(moment)
              && !expires.isAfter(moment.atZone(ZoneOffset.UTC).plusMonths(1).toInstant());
        });
  }

  @Test
  void aTimeOfDayHasRangesCurvesListsAndOffsets() {
    assertThat(
            Set.copyOf(Generated.column(99, "{type: time, min: 9:00, max: '10:00 AM', step: 30m}")))
        .containsExactlyInAnyOrder(LocalTime.of(9, 0), LocalTime.of(9, 30), LocalTime.of(10, 0));
    assertThat(Generated.column(86_400, "{type: time, unique: true}"))
        .doesNotHaveDuplicates()
        .contains(LocalTime.MIDNIGHT, LocalTime.of(23, 59, 59));
    assertThat(Generated.column(1, "{type: time, values: ['23:59:59.999999']}"))
        .containsExactly(LocalTime.MAX.minusNanos(999));
    assertThat(
            Generated.column(
                    9000, "{type: time, distribution: {type: normal, mean: 12:30, stddev: 1h}}")
                .stream()
                .mapToInt(time -> ((LocalTime) time).toSecondOfDay())
                .average()
                .orElseThrow())
        .isBetween(44_850.0, 45_150.0);
    assertThat(
            Generated.rows(
                Generated.columns(
                    Generated.table(
                        500,
                        "opens: {type: time, min: 06:00, max: 09:00}, closes: {after: opens, min: 8h, max: 8h}, lunch: {type: time, min: {expr: opens}, max: {expr: closes}}"),
                    "t"),
                "opens",
                "closes",
                "lunch"))
        .allSatisfy(row ->
            assertThat((LocalTime) row.get(2))
                .isBetween((LocalTime) row.get(0), (LocalTime) row.get(1)))
        .allMatch(row -> ((LocalTime) row.get(0)).plusHours(8).equals(row.get(1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          c: {type: date, step: 1M} | write 1mo for a month
          c: {type: date, step: 1mo15d} | takes no other unit
          c: {type: date, step: 1.5mo} | a whole number of months
          c: {type: time, step: 1mo} | needs a date
          c: {type: time, max: 24:00} | is not a time of day
          a: time, c: {after: a, max: 1h} | is outside the type time
          a: int, c: {after: a, max: 1mo} | no months can be added
          a: date, c: {after: a, max: 40d, step: 1mo} | whole months too
          a: date, c: {after: a, min: 2mo, max: 1mo} | is above
          a: date, c: {after: a, min: 30d, max: 1mo} | would be in some months
          c: {type: timestamp, min: "2024-03-01T00:00+01:00", step: 1mo} | months are counted in UTC
          a: date, b: time, c: {expr: a < b} | do not mix
          a: time, c: {expr: year(a)} | year needs a date
          c: {type: int, format: epoch} | format: this is for a column of dates or times
          c: {type: date, format: dd/MM/yyyy} | a pattern of strftime
          c: {type: date, format: '%Q'} | '%Q' is no code
          c: {type: time, format: '%Y'} | a time of day has no date
          c: {type: datetime, zone: Asia/Tokyo} | a datetime is the same in every zone
          c: {cases: [{else: {type: date, format: epoch}}]} | belong beside cases
          """)
  void whatCannotBeMeantIsRefused(String columns, String message) {
    assertThatThrownBy(() -> Generated.columns(Generated.table(1, columns), "t"))
        .hasMessageContaining(message);
  }
}
