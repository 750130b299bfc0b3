package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.ChiSquare;
import dev.rowmill.Generated;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Calendar shares against the weights of each point, as the JDK's own zones and dates give them.
 */
class CalendarTest {
  private static final int ROWS = 60_000;
  private static final List<Integer> HOURS =
      List.of(1, 0, 9, 2, 1, 1, 2, 3, 5, 7, 8, 8, 9, 8, 7, 7, 8, 9, 9, 8, 6, 4, 3, 2);
  private static final List<Integer> WEEKDAYS = List.of(5, 4, 4, 0, 6, 2, 9);
  private static final List<Integer> MONTHS = List.of(1, 2, 5, 1, 1, 1, 1, 1, 2, 4, 3, 6);

  private static final Map<LocalDate, Integer> PEAKS =
      Map.of(
          LocalDate.of(2024, 3, 31), 7, LocalDate.of(2024, 10, 27), 5, LocalDate.of(2024, 4, 2), 0);

  private static String calendar(String zone) {
    return "distribution: {type: calendar, hours: %s, weekdays: %s, months: %s, growth: 300%%, peaks: {2024-03-31: 7, 2024-10-27: 5, 2024-04-02: 0}, zone: '%s'}"
        .formatted(HOURS, WEEKDAYS, MONTHS, zone);
  }

  private static double weight(Instant time, ZoneId zone) {
    ZonedDateTime local = time.atZone(zone);
    double peak = PEAKS.getOrDefault(local.toLocalDate(), 1);
    return peak
        * HOURS.get(local.getHour())
        * WEEKDAYS.get(local.getDayOfWeek().getValue() - 1)
        * MONTHS.get(local.getMonthValue() - 1)
        * Math.pow(4, (local.toLocalDate().toEpochDay() - 19_723) / 365.2425);
  }

  /** Lord Howe's clocks change by half an hour, and São Paulo's did at midnight. */
  @ParameterizedTest
  @CsvSource({
    "UTC, 2023-11-20T05:07:00Z, 2024-12-10T00:00:00Z, 900",
    "Asia/Kathmandu, 2024-03-25T00:00:00Z, 2024-04-08T00:00:00Z, 60",
    "Europe/Berlin, 2024-03-29T00:00:00Z, 2024-04-04T00:00:00Z, 1",
    "Europe/Berlin, 2024-10-26T00:00:30Z, 2024-10-29T00:00:00Z, 420",
    "Australia/Lord_Howe, 2024-04-05T00:00:00Z, 2024-04-09T00:00:00Z, 3600",
    "America/Sao_Paulo, 2018-02-16T00:00:00Z, 2018-02-20T00:00:00Z, 1",
    "America/New_York, 2912-03-11T00:00:00Z, 2912-03-15T00:00:00Z, 60",
    "-03:30, 1969-12-28T00:00:00Z, 1970-01-04T00:00:00Z, 5"
  })
  void everyPointHasItsWeightSortedOrNotAndUnderBoundsFromTheRow(
      String zone, Instant min, Instant max, long step) {
    String rest = "step: %ds, %s".formatted(step, calendar(zone));
    Map<String, List<Object>> columns =
        Generated.columns(
            Generated.table(
                ROWS,
                """
                drawn: {type: timestamp, min: %s, max: %s, %s},
                sorted: {type: timestamp, min: %1$s, max: %2$s, %3$s, sorted: true},
                start: {values: [%1$s]},
                bounded: {type: timestamp, min: {expr: start}, max: %2$s, %3$s},
                later: {after: start, max: %4$ds, %3$s}\
                """
                    .formatted(min, max, rest, Duration.between(min, max).toSeconds())),
            "t");

    long width = Math.max(step, Duration.between(min, max).toDays() > 30 ? 86_400 : 1800);
    Map<Long, Double> weights = new TreeMap<>();
    for (Instant point = min; !point.isAfter(max); point = point.plusSeconds(step)) {
      weights.merge(point.getEpochSecond() / width, weight(point, ZoneId.of(zone)), Double::sum);
    }
    weights.values().removeIf(weight -> weight == 0);
    for (String name : List.of("drawn", "sorted", "bounded", "later")) {
      List<Instant> times = columns.get(name).stream().map(Instant.class::cast).toList();
      assertThat(times)
          .as(name)
          .allMatch(time ->
              !time.isBefore(min)
                  && !time.isAfter(max)
                  && Duration.between(min, time).toSeconds() % step == 0
                  && weight(time, ZoneId.of(zone)) > 0);
      Map<Object, Long> counts =
          Generated.counts(times.stream().map(time -> time.getEpochSecond() / width).toList());
      ChiSquare.assertFits(
          weights.keySet().stream().mapToLong(bin -> counts.getOrDefault(bin, 0L)).toArray(),
          weights.values().stream().mapToDouble(weight -> weight).toArray());
    }
    assertThat(columns.get("sorted").stream().map(Instant.class::cast).toList()).isSorted();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.8, -0.5})
  void eachRowOfYearsOfDatesKeepsToItsOwnBounds(double growth) {
    Map<String, List<Object>> columns =
        Generated.columns(
            Generated.table(
                ROWS,
                """
                start: {type: date, min: 2015-01-01, max: 2020-01-01},
                day: {type: date, min: {expr: start}, max: {expr: start + 1500}, distribution: {type: calendar, weekdays: %s, growth: %s}}\
                """
                    .formatted(WEEKDAYS, growth)),
            "t");
    long[] seen = new long[7 * 16];
    double[] expected = new double[seen.length];
    double[][] ofWeekday = new double[7][seen.length];
    for (int first = 0; first < 7; first++) {
      for (int offset = 0; offset <= 1500; offset++) {
        ofWeekday[first][offset / 94 * 7 + (first + offset) % 7] +=
            WEEKDAYS.get((first + offset) % 7) * Math.pow(1 + growth, offset / 365.2425);
      }
    }
    for (List<Object> row : Generated.rows(columns, "start", "day")) {
      LocalDate start = (LocalDate) row.get(0);
      LocalDate day = (LocalDate) row.get(1);
      seen[
          (int) ChronoUnit.DAYS.between(start, day) / 94 * 7 + day.getDayOfWeek().getValue() - 1]++;
      double[] weights = ofWeekday[start.getDayOfWeek().getValue() - 1];
      double total = Arrays.stream(weights).sum();
      Arrays.setAll(expected, bin -> expected[bin] + weights[bin] / total);
    }
    int[] open = IntStream.range(0, seen.length).filter(bin -> expected[bin] > 0).toArray();
    assertThat(IntStream.of(open).mapToLong(bin -> seen[bin]).sum()).isEqualTo(ROWS);
    ChiSquare.assertFits(
        IntStream.of(open).mapToLong(bin -> seen[bin]).toArray(),
        IntStream.of(open).mapToDouble(bin -> expected[bin]).toArray());
  }

  @Test
  void timesOfDayFewValuesAndMonthsTakeACalendarToo() {
    assertThat(
            Generated.column(
                5000, "{type: time, distribution: {type: calendar, hours: " + HOURS + "}}"))
        .extracting(time -> ((LocalTime) time).getHour())
        .contains(0, 23)
        .doesNotContain(1);
    assertThat(
            Generated.column(
                5000,
                "{type: datetime, cardinality: 100, distribution: {type: calendar, weekdays: "
                    + WEEKDAYS
                    + "}}"))
        .extracting(time -> ((LocalDateTime) time).getDayOfWeek())
        .doesNotContain(DayOfWeek.THURSDAY);
    Map<Object, Long> counts =
        Generated.counts(
            Generated.column(
                9000,
                "{type: date, min: 2024-01-31, max: 2024-12-31, step: 1mo, distribution: {type: calendar, months: "
                    + MONTHS
                    + "}}"));
    ChiSquare.assertFits(
        IntStream.rangeClosed(1, 12)
            .mapToLong(month -> counts.get(YearMonth.of(2024, month).atEndOfMonth()))
            .toArray(),
        MONTHS.stream().mapToDouble(weight -> weight).toArray());
  }

  @Test
  void growthOverThousandsOfYearsDoesNotOverflow() {
    assertThat(
            Generated.column(
                500,
                "{type: date, min: 5000-01-01, max: 9999-12-31, distribution: {type: calendar, growth: 900%}}"))
        .allMatch(day -> ((LocalDate) day).getYear() > 9990);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type: int, distribution: calendar | calendar needs a range of dates or times
          values: [a], distribution: calendar | calendar needs a range of dates or times
          type: date, distribution: {type: calendar, weekdays: [1, 2]} | weekdays needs 7 weights, but has 2
          type: date, distribution: {type: calendar, growth: 2} | such as 80%
          type: date, distribution: {type: calendar, zone: Europe/Berlin} | a date has no zone
          type: time, distribution: {type: calendar, growth: 5%} | takes only hours
          type: date, shuffle: true, distribution: calendar | shuffle would move
          type: timestamp, distribution: {type: calendar, zone: berlin} | did you mean 'Europe/Berlin'?
          type: date, distribution: {type: calendar, peaks: {2024-02-30: 2}} | is not a date
          type: date, min: 2024-01-06, max: 2024-01-07, distribution: {type: calendar, weekdays: [1, 1, 1, 1, 1, 0, 0]} | no weight
          type: date, min: 0001-01-01, max: 9999-01-01, distribution: calendar | a calendar can span
          """)
  void whatCannotBeMeantIsRefused(String keys, String message) {
    assertThatThrownBy(() -> Generated.column(1, "{" + keys + "}")).hasMessageContaining(message);
  }
}
