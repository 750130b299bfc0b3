package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.Generated;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Formats, zones and the functions of time, against DuckDB over the same rows. */
class TimeTextsTest {
  private static final String TIMES =
      """
      d: {cases: [{share: 50%, then: {type: date, min: 0001-01-01, max: 9990-01-01}}, {else: {type: date, min: 1968-12-20, max: 1973-01-09}}], nulls: 5%},
      ts: {cases: [{share: 50%, then: {type: datetime, min: 0001-01-01, max: 9990-01-01, step: 1us}}, {else: {type: datetime, min: 1969-12-20, max: 1970-01-09, step: 1us}}]},
      tm: {type: time, step: 1ms},
      n: {type: long, min: -1e12, max: 1e12}\
      """;

  private static final String CODES =
      "%a %A %b %B %c %d %-d %f %g %G %h %H %-H %I %-I %j %-j %m %-m %M %-M %p %S %-S %T %u %U %V %w %W %x %X %y %-y %Y %z %% é";

  @TempDir Path dir;
  private Connection duckDb;

  @BeforeEach
  void connect() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    zone("UTC");
  }

  @AfterEach
  void close() throws SQLException {
    duckDb.close();
  }

  static Stream<String> calls() {
    Stream<String> byUnit =
        Stream.of(
                "year quarter month week day hour minute second millisecond microsecond DAYS"
                    .split(" "))
            .flatMap(unit ->
                Stream.of(
                        "date_trunc('%s', ts)",
                        "date_trunc('%s', d)",
                        "date_diff('%s', d, ts)",
                        "date_diff('%s', ts, ts + INTERVAL (abs(n) %% 999) HOUR)")
                    .map(call -> call.formatted(unit)));
    Stream<String> fields =
        Stream.of(
                "year quarter month week day dayofyear dayofweek isodow hour minute second epoch epoch_ms"
                    .split(" "))
            .flatMap(name -> Stream.of(name + "(ts)", name + "(d)"));
    return Stream.of(
            byUnit,
            fields,
            Stream.of(
                "strftime(ts, '" + CODES + "')",
                "strftime('" + CODES + "', d)",
                "extract(dow FROM ts)",
                "extract(epoch FROM ts)",
                "epoch_ms(n)",
                "epoch(tm)",
                "hour(tm) * 60 + minute(tm)",
                "d + tm",
                "tm + INTERVAL (n % 9999) MINUTE",
                "ts + INTERVAL (abs(n) % 99) MONTH",
                "ts::time",
                "ts::date",
                "d::datetime",
                "greatest(d, ts)",
                "tm < TIME '12:00'",
                "date_diff('minute', tm, '12:00')"))
        .flatMap(some -> some);
  }

  @ParameterizedTest
  @MethodSource("calls")
  void functionsGiveDuckDbsResults(String sql) throws Exception {
    Path file = write(Parquet.DEFAULT, TIMES + ", c: {expr: \"" + sql + "\"}");
    assertThat(
            Readers.query(
                duckDb,
                "SELECT d::varchar, ts::varchar, c::varchar, (%s)::varchar FROM '%s' WHERE c IS DISTINCT FROM (%1$s) LIMIT 3"
                    .formatted(sql, file)))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTC",
        "Europe/Berlin",
        "America/St_Johns",
        "Australia/Lord_Howe",
        "Asia/Kathmandu",
        "Africa/Casablanca"
      })
  void textShowsATimestampInItsZoneAndTypedFormatsKeepIt(String zone) throws Exception {
    String columns =
        """
        ts: {cases: [{share: 80%%, then: {type: timestamp, min: 1975-01-01, max: 2024-01-01, step: 1us}}, {else: {type: timestamp, min: 2100-01-01, max: 9000-01-01}}], nulls: 5%%},
        local: {expr: ts, format: "%s, %%Z", zone: %s}, iso: {expr: ts, zone: %2$s}, seconds: {expr: ts, format: epoch}, millis: {expr: ts, format: epoch_ms}, plain: {expr: local}\
        """
            .formatted(CODES, zone);
    zone(zone);
    assertThat(
            Readers.query(
                duckDb,
                "SELECT count(*) FROM '%s' WHERE (ts, ts, ts, ts) = (local, iso, seconds, millis) OR ts IS NULL"
                    .formatted(write(Parquet.DEFAULT, columns))))
        .containsExactly(List.of(3000L));
    for (Format format : List.of(Csv.DEFAULT, new JsonLines())) {
      String rows =
          (format instanceof Csv ? "read_csv('%s', " : "read_json('%s', ")
                  .formatted(write(format, columns))
              + "columns = {ts: 'timestamptz', local: 'varchar', iso: 'varchar', seconds: 'decimal(18, 6)', millis: 'bigint', plain: 'varchar'})";
      assertThat(
              Readers.query(
                  duckDb,
                  """
                  SELECT local, strftime(ts, '%s, %%Z'), iso, seconds, millis FROM %s WHERE local IS DISTINCT FROM strftime(ts, '%1$s, %%Z')
                  OR iso::timestamptz IS DISTINCT FROM ts OR left(iso, 26) <> strftime(ts, '%%xT%%X.%%f') OR plain NOT LIKE '%%Z'
                  OR abs(seconds - epoch(ts)) > 1e-4 OR millis IS DISTINCT FROM epoch_ms(ts) LIMIT 3\
                  """
                      .formatted(CODES, rows)))
          .isEmpty();
    }
  }

  @Test
  void aFormatReachesIntoCollectionsDictionariesAndReferences() throws Exception {
    Spec spec =
        Generated.spec(
            """
            tables:
              days: {rows: 1, columns: {day: {values: [2024-12-31], format: "%d/%m/%Y"}}}
              t:
                rows: 99
                columns:
                  day: {references: days.day, nulls: 1e-9}
                  some: {cases: [{share: 100%, then: {references: days.day}}]}
                  text: {template: "{day}"}
                  own: {references: days.day, format: epoch}
                  list: {type: array, size: 1, of: {type: time, values: ['13:05'], format: '%-I"%M %p'}}
                  point: {type: struct, fields: {at: {type: datetime, values: [1969-12-31T23:59:58.5], format: epoch}}}
            """);
    assertThat(
            Files.readAllLines(
                Readers.write(dir, new JsonLines(), TableGenerator.of(Selection.of(spec, "t")))))
        .containsOnly(
            "{\"day\":\"31/12/2024\",\"some\":\"31/12/2024\",\"text\":\"2024-12-31\",\"own\":1735603200,\"list\":[\"1\\\"05 PM\"],\"point\":{\"at\":-1.500}}");
  }

  private Path write(Format format, String columns) throws IOException {
    return Readers.write(
        dir, format, TableGenerator.of(Selection.of(Generated.table(3000, columns))));
  }

  private void zone(String name) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.execute("SET TimeZone = '" + name + "'");
    }
  }
}
