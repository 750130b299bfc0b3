package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.contract.Program;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rates, clocks, late rows and duplicates, with DuckDB as the judge. */
class EventTimeTest {
  private static final String START = " --start 2024-06-01";
  private static final String SPEC =
      """
      tables:
        regions: {rows: 7, columns: {id: {type: int, sequence: true}}}
        users:
          rate: 33.5
          duplicates: 10%
          columns:
            id: {type: long, min: 0, sequence: true}
            joined: {clock: true}
            name: {length: 12}
            region: {references: regions.id}
            friend: {references: users.id}
        clicks:
          rate: 1K
          duplicates: 2%
          columns:
            id: {type: long, min: 0, sequence: true}
            at: {clock: true, late: {share: 5%, max: 20s}}
            sent: {clock: true}
            anyone: {references: users.id}
            name: {expr: anyone.name}
            hot: {references: users.id, distribution: {type: hotspot, keys: 3, share: 50%}, nulls: 10%}
            seen: {type: array, size: 2, of: {references: users.id, distribution: zipf}}
        visits:
          rate: 100
          duplicates: 5%
          columns:
            id: {type: long, min: 0, sequence: true}
            at: {clock: true}
            pages: {expr: count(pages)}
        pages:
          rows: {per: visits, min: 0, max: 9}
          unique: [visit, step]
          duplicates: 5%
          columns:
            visit: {references: visits.id}
            step: {position: true}
            at: {clock: true}
            user: {references: users.id, distribution: zipf}
      """;

  @TempDir static Path dir;

  @BeforeAll
  static void backfill() throws IOException {
    Files.writeString(dir.resolve("s.yaml"), SPEC);
    rowmill("s.yaml --duration 200s --format parquet -m 3 -f all" + START);
  }

  @Test
  void rowNIsAtTheStartPlusNOverTheRate() throws SQLException {
    assertThat(
            query(
                "SELECT count(*), count(*) FILTER (epoch_us(joined) <> 1717200000000000 + id * 2000000 // 67) FROM users"))
        .containsExactly("6700|0");
    assertThat(
            query(
                "SELECT count(*), count(*) FILTER (epoch_us(sent) <> 1717200000000000 + id * 1000) FROM clicks"))
        .containsExactly("200000|0");
  }

  @ParameterizedTest
  @CsvSource({
    "0.001, 3155759",
    "7, 22090319999",
    "999999937, 3155759801187119999",
    "123456.7890, 389599996454639"
  })
  void theClockIsExactToTheLastRow(String rate, long row) throws IOException {
    Files.writeString(
        dir.resolve("far.yaml"), "tables: {t: {rate: " + rate + ", columns: {at: {clock: true}}}}");
    long micros =
        BigDecimal.valueOf(row)
            .movePointRight(6)
            .divide(new BigDecimal(rate), 0, RoundingMode.FLOOR)
            .longValueExact();
    assertThat(
            Instant.parse(
                rowmill("far.yaml --no-header --start 1970-01-01 --range " + row + ":" + (row + 1))
                    .strip()))
        .isEqualTo(Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
  }

  /** The tolerances are five standard deviations. */
  @Test
  void lateRowsHaveTheirShareAndAreEvenlyLate() throws SQLException {
    String delays =
        " FROM (SELECT DISTINCT id, epoch_us(sent) - epoch_us(\"at\") AS delay FROM clicks WHERE id > 20000)";
    assertThat(number("SELECT avg((delay > 0)::INT)" + delays)).isCloseTo(0.05, within(0.0026));
    assertThat(number("SELECT avg(delay) FILTER (delay > 0)" + delays))
        .isCloseTo(10e6, within(0.31e6));
    assertThat(query("SELECT min(delay), max(delay) BETWEEN 19.9e6 AND 20e6" + delays))
        .containsExactly("0|true");
    assertThat(query("SELECT epoch(min(\"at\"))::BIGINT FROM clicks"))
        .containsExactly("1717200000");
  }

  @Test
  void duplicatesRepeatARowShortlyBeforeThemExactly() throws SQLException {
    assertThat(number("SELECT 1 - count(DISTINCT id) / count(*) FROM clicks"))
        .isCloseTo(0.02, within(0.0016));
    assertThat(query("SELECT count(*) = count(DISTINCT id) FROM (SELECT DISTINCT * FROM clicks)"))
        .containsExactly("true");
    assertThat(
            query(
                "SELECT min(back), max(back) BETWEEN 10 AND 15, count(*) FILTER (first <> id) FROM (SELECT id, n - id AS back, min(n) OVER (PARTITION BY id) AS first FROM (SELECT id, row_number() OVER () - 1 AS n FROM clicks))"))
        .containsExactly("0|true|0");
  }

  @Test
  void referencesFindTheirRowAndNeverPointAtTheFuture() throws SQLException {
    for (String reference :
        List.of(
            "SELECT anyone AS u, \"at\" FROM clicks",
            "SELECT hot AS u, \"at\" FROM clicks WHERE hot IS NOT NULL",
            "SELECT unnest(seen) AS u, \"at\" FROM clicks",
            "SELECT \"user\" AS u, \"at\" FROM pages",
            "SELECT friend AS u, joined AS \"at\" FROM users")) {
      assertThat(
              query(
                  "SELECT count(*) > 0, count(*) FILTER (joined IS NULL OR joined > r.at) FROM ("
                      + reference
                      + ") r LEFT JOIN users ON u = users.id"))
          .as(reference)
          .containsExactly("true|0");
    }
    assertThat(
            query(
                "SELECT count(*) FROM clicks JOIN users ON anyone = users.id WHERE clicks.name <> users.name"))
        .containsExactly("0");
  }

  @Test
  void referencesFollowTheirDistributionAmongTheRowsSoFar() throws IOException, SQLException {
    Files.writeString(
        dir.resolve("grow.yaml"),
        """
        tables:
          parents: {rate: 1, columns: {id: {type: long, min: 1, sequence: true}}}
          children:
            rate: 20K
            columns:
              n: {expr: CAST(floor((row_number() - 1) / 20000) + 1 AS int)}
              uniform: {references: parents.id}
              zipf: {references: parents.id, distribution: zipf}
              hotspot: {references: parents.id, distribution: {type: hotspot, keys: 2, share: 80%}}
        """);
    rowmill("grow.yaml --table children --duration 11s -f grow.csv");
    Map<String, String> shares =
        Map.of(
            "uniform",
            "1 / n",
            "zipf",
            "1 / k / list_sum([1 / i FOR i IN range(1, n + 1)])",
            "hotspot",
            "CASE WHEN n <= 2 THEN 1 / n WHEN k <= 2 THEN 0.4 ELSE 0.2 / (n - 2) END");
    for (Map.Entry<String, String> share : shares.entrySet()) {
      // With 55 degrees of freedom, chance passes 120 once in a million times.
      assertThat(
              query(
                  "SELECT count(*), sum(pow(seen - meant, 2) / meant) < 120 FROM (SELECT seen, 20000 * (%s) AS meant FROM (SELECT n, %s AS k, count(*) AS seen FROM '{dir}/grow.csv' GROUP BY ALL))"
                      .formatted(share.getValue(), share.getKey())))
          .as(share.getKey())
          .containsExactly("66|true");
    }
  }

  @Test
  void childrenComeWithTheirParentWhoseTotalsCountEachOnce() throws SQLException {
    assertThat(
            query(
                """
                SELECT count(*) > 18000, count(*) FILTER (v.id IS NULL OR v.pages <> coalesce(c.pages, 0) OR v.at <> first OR v.at <> last)
                FROM (SELECT DISTINCT * FROM visits) v
                FULL JOIN (SELECT visit, count(DISTINCT step) AS pages, min("at") AS first, max("at") AS last FROM pages GROUP BY visit) c ON visit = v.id\
                """))
        .containsExactly("true|0");
  }

  @Test
  void spansAreTheRowsOfALongerRun() throws SQLException {
    rowmill("s.yaml --range 0:1m10.0007s --format parquet -f days/1" + START);
    rowmill("s.yaml --range 70.0007s: --duration 200s --format parquet -f days/2" + START);
    for (String table : List.of("regions", "users", "clicks", "visits", "pages")) {
      String days = "FROM '{dir}/days/*/" + table + "/*.parquet'";
      assertThat(
              query(
                  "(FROM %1$s EXCEPT ALL %2$s) UNION ALL (%2$s EXCEPT ALL FROM %1$s)"
                      .formatted(table, days)))
          .as(table)
          .isEmpty();
    }
    rowmill("verify days/2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--table clicks --format jsonl",
        "--table pages",
        "--table clicks --order-by anyone"
      })
  void aLiveStreamIsItsBackfill(String flags) {
    assertThat(rowmill("s.yaml --live --range 1d:86400.2s " + flags + START))
        .isEqualTo(rowmill("s.yaml --range 1d:86400.2s " + flags + START))
        .hasSizeGreaterThan(1000);
  }

  @Test
  void liveRowsStartNowAndDoNotComeEarly() {
    Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Program.Exit exit =
        InProcess.rowmill(dir, "s.yaml --table visits --rate 10 --duration 450ms --no-header")
            .succeeded();
    List<Instant> times =
        exit.out().lines().map(row -> Instant.parse(row.split(",", -1)[1])).toList();
    assertThat(times)
        .hasSize(5)
        .allMatch(time -> !time.isBefore(before) && !time.isAfter(Instant.now()));
    assertThat(exit.err()).contains("--start " + times.getFirst());
  }

  @Test
  void aRateReplaysAFiniteTableInItsOrderAndChangesNoValue() throws IOException {
    Files.writeString(
        dir.resolve("finite.yaml"),
        """
        tables:
          a: {rows: 900, columns: {id: {type: int, sequence: true}}}
          b: {rows: 3000, where: n > 5, order_by: n desc, columns: {a: {references: a.id}, n: {type: int, max: 50}}}
        """);
    List<String> rows = rowmill("finite.yaml --table b --no-header").lines().toList();
    assertThat(rowmill("finite.yaml --table b --no-header --rate b=50K --rate a=1").lines())
        .isEqualTo(rows);
    assertThat(rowmill("finite.yaml --table b --no-header --rate 50K --range 0:+1234").lines())
        .isEqualTo(rows.subList(1234, rows.size()));
    assertThat(rowmill("-e 1 --rate 1M --duration 2ms l:1:99:z:5"))
        .isEqualTo(rowmill("-e 1 -r 2000 l:1:99:z:5"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1250", "0.001", "1B", "2.5K"})
  void aFolderIsRepairedAtAnyRate(String rate, @TempDir Path own) throws IOException {
    Files.writeString(
        own.resolve("r.yaml"),
        "tables: {t: {rate: "
            + rate
            + ", columns: {at: {clock: true, late: {share: 50%, max: 1500us}}}}}");
    InProcess.rowmill(own, "r.yaml --range 5:50 -f out" + START).succeeded();
    Path part = own.resolve("out/t/part-00000.csv");
    String rows = Files.readString(part);
    Files.delete(part);
    InProcess.rowmill(own, "verify --repair out").succeeded();
    assertThat(part).hasContent(rows);
  }

  @Test
  void aPreviewShowsTheFirstRowsOfASpan() {
    assertThat(rowmill("preview s.yaml --table clicks --range 1d:" + START))
        .contains("rows 86,400,000:86,400,010 of an endless table", "2024-06-02T00:00:00.009000Z");
  }

  @Test
  void duplicatesDeclareNoKeyAndStatsCountThem() throws SQLException {
    assertThat(rowmill("s.yaml --duration 1s --format sql" + START).split("PRIMARY KEY|UNIQUE", -1))
        .as("only that of regions")
        .hasSize(2);
    assertThat(rowmill("stats s.yaml --table clicks --duration 200s" + START))
        .containsPattern(
            "\nid +long +0 +"
                + String.format(
                    Locale.ROOT, "%,.0f", number("SELECT count(DISTINCT id) FROM clicks"))
                + " ")
        .containsPattern(
            "\nanyone +users.id +"
                + String.format(
                    Locale.ROOT,
                    "%,.0f",
                    number("SELECT count(*) FROM clicks JOIN users ON anyone = users.id"))
                + " +0 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -f out                                            | users is endless, and a folder needs an end
          --table users --start 2024-01-01 -f out.csv       | a file needs an end
          --table users --start 2024-01-01 --format parquet | parquet needs an end
          --table users --start 2024-01-01 --order-by name  | its order needs an end
          --table users --size 1GB                          | use --duration in its place
          --table users --duration 1s                       | give it, as in --start 2024-01-01
          --table users --live --order-by name              | its order needs an end
          --table users --live --format parquet             | --live writes text, avro
          --live -f out                                     | --live and --rate write one stream
          --live                                            | one stream holds one table
          --rate 5                                          | several tables have a rate
          --table pages --rate 5                            | it has no rate of its own
          --table users --rate 0                            | a rate must be from 0.001
          --table users --rate 1.500                        | could mark thousands or decimals
          --table regions --live                            | --live needs a rate
          --table regions --range 0:1h                      | a span of time needs a rate
          --table users --range 5m:10m                      | minutes or millions
          --table users --range 2d:1d                       | ends before it starts
          --table users --range 1d:2d --duration 1h         | --duration counts from the start
          --table users --duration 1mo                      | has no fixed length
          --table users --duration 1s --start 9990-01-01    | would pass the year 9999
          --table users --live --key id                     | --key is for -f kafka
          """)
  void wrongFlagsAreRefused(String flags, String reason) {
    assertRefused("s.yaml " + flags, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rows: 5 | {clock: true}                                  | a clock needs a rate
          rate: 5 | {clock: true, nulls: 1%}                       | has no nulls
          rate: 5 | {clock: true, late: {share: 1%}}               | the key max is missing
          rate: 5 | {type: long, late: {share: 1%, max: 1s}}       | late means nothing
          rate: 5 | {type: timestamp, sorted: true}                | use clock: true
          rate: 5 | {type: int, unique: true}                      | the 15,778,800,000 rows of a hundred years
          rows: 5 | {references: p.id}                             | give t a rate too
          rate: 5 | {references: p.id, shuffle: true, distribution: zipf} | it can be uniform, zipf or hotspot
          rate: 5, unique: [c] | {references: p.id}                | cannot be in a unique list
          rows: 5, duplicates: 100% | {type: int}                  | from 0% to 99%
          rows: 5, duplicates: 9% | {values: [a], cover: true}     | cover does not go with duplicates
          """)
  void wrongSpecsAreRefusedAtTheirLine(String keys, String column, String reason)
      throws IOException {
    Files.writeString(
        dir.resolve("bad.yaml"),
        "tables:\n  p: {rate: 9, columns: {id: {type: long, sequence: true}}}\n  t: {"
            + keys
            + ", columns: {c: "
            + column
            + "}}");
    assertThat(assertRefused("preview bad.yaml", reason)).contains("bad.yaml:3");
  }

  private static String assertRefused(String arguments, String reason) {
    Program.Exit exit = InProcess.rowmill(dir, arguments);
    assertThat(exit.err()).contains(reason);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.out()).isEmpty();
    assertThat(dir.resolve("out")).doesNotExist();
    return exit.err();
  }

  private static String rowmill(String arguments) {
    return InProcess.rowmill(dir, arguments).succeeded().out();
  }

  private static double number(String sql) throws SQLException {
    return Double.parseDouble(query(sql).getFirst());
  }

  private static List<String> query(String sql) throws SQLException {
    return DuckDb.query(
        dir,
        Stream.of("regions", "users", "clicks", "visits", "pages")
                .map(table -> table + " AS (FROM '{dir}/all/" + table + "/*.parquet')")
                .collect(Collectors.joining(", ", "WITH ", " "))
            + sql);
  }
}
