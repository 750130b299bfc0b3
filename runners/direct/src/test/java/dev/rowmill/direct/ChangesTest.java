package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Which rows change, what inserted rows hold, what is refused, and batches in the other commands.
 * Tolerances are five standard deviations.
 */
class ChangesTest {
  private static final String CDC =
      Program.CHECKOUT.resolve("pipelines/cdc/cdc.yaml") + " --scale 0.01 ";
  private static final String ID = "id: {type: long, min: 0, sequence: true}";

  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource({
    "0.04, 0.005, 1, 200000",
    "0.001, 0.0001, 5000, 2000000",
    "0.6, 0.3, 1, 50000",
    "0.1, 0, 999990, 50000"
  })
  void sharesHoldInEachBatchAndNeitherNeighboursNorBatchesTellWhichRowsChange(
      double update, double delete, int first, int rows) throws Exception {
    spec(
        "t: {rows: %d, changes: {update: %s, delete: %s}, columns: {%s, v: uuid}}"
            .formatted(rows, update, delete, ID));
    rowmill("s.yaml -f c.parquet --batch " + first + ":" + (first + 10));
    rowmill("s.yaml -f alive.parquet --as-of " + (first - 1));
    long alive = count("alive.parquet'");
    assertBinomial(alive, rows, Math.pow(1 - delete, first - 1));
    List<String> counts =
        DuckDb.query(
            dir,
            "SELECT count(*) FILTER (_op = 'update'), count(*) FILTER (_op = 'delete') FROM '{dir}/c.parquet' GROUP BY _batch ORDER BY _batch");
    assertThat(counts).hasSize(10);
    long left = alive;
    for (String batch : counts) {
      long[] ops = Stream.of(batch.split("\\|")).mapToLong(Long::parseLong).toArray();
      assertBinomial(ops[0], left, update);
      assertBinomial(ops[1], left, delete);
      left -= ops[1];
    }
    String updated = "c.parquet' a WHERE _op = 'update' AND _batch = " + first;
    long updates = count(updated);
    for (int lag = 1; lag < 5; lag++) {
      String also =
          updated
              + " AND EXISTS (FROM '{dir}/c.parquet' b WHERE b._op = 'update' AND b.id = a.id + %d AND b._batch = a._batch + %d)";
      assertBinomial(count(also.formatted(lag, 0)), updates, update * alive / rows);
      assertBinomial(
          count(also.formatted(0, lag)), updates, update * Math.pow(1 - delete, lag - 1));
      assertBinomial(count(updated + " AND id >> " + (lag - 1) + " & 1 = 0"), updates, 0.5);
    }
    assertBinomial(count(updated + " AND id < " + rows / 2), updates, 0.5);
    assertThat(count("c.parquet' WHERE _op = 'update' QUALIFY count(*) OVER (PARTITION BY v) > 1"))
        .isZero();
  }

  @Test
  void insertedRowsGoOnWhereTheBaseLeftOffAndReachNewParents() throws Exception {
    spec(
        """
        p: {rows: 1000, changes: {insert: 0.25%%}, columns: {%s}},
        t: {rows: 3660, changes: {insert: 10%%}, columns: {%1$s,
          day: {type: date, min: 2024-01-01, max: 2024-12-31, sorted: true}, code: {type: int, min: 1, max: 10980, unique: true},
          workday: {type: date, min: 2024-01-01, max: 2024-12-31, sorted: true, distribution: {type: calendar, weekdays: [1, 1, 1, 1, 1, 0, 0]}},
              any: {references: p.id}, along: {references: p.id, sorted: true}}}\
        """
            .formatted(ID));
    rowmill("s.yaml --format parquet -f out --batch 1:21");
    rowmill("s.yaml --table t -f key.parquet --as-of 20");

    assertThat(
            DuckDb.query(
                dir,
                "SELECT list(n ORDER BY b)[1:4], sum(n) FROM (SELECT _batch AS b, count(*) AS n FROM '{dir}/out/p/*.parquet' GROUP BY 1)"))
        .containsExactly("[3, 2, 3, 2]|50");
    assertThat(
            DuckDb.query(
                dir,
                "SELECT count(DISTINCT code), max(id), max(day), count(DISTINCT day), max(along) FROM '{dir}/key.parquet'"))
        .containsExactly("10980|10979|2027-01-02|1098|1049");
    assertThat(
            count(
                "key.parquet' QUALIFY day < lag(day) OVER (ORDER BY id) OR along < lag(along) OVER (ORDER BY id)"))
        .isZero();
    assertThat(
            DuckDb.query(
                dir,
                "SELECT max(isodow(workday)), count(DISTINCT workday) FROM '{dir}/key.parquet'"))
        .containsExactly("5|785");
    assertThat(count("out/t/*.parquet' WHERE \"any\" >= 1000 + round(2.5 * _batch)")).isZero();
    assertBinomial(
        count("out/t/*.parquet' WHERE \"any\" >= 1000 AND _batch > 10"), 3660, 39.0 / 1039);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {update: 1%, columns: [id]} | v: int | | id is a key
          {update: 1%, columns: [v]} | v: {type: int, max: 99, sorted: true} | | cannot be drawn again alone
          {update: 1%, columns: [w]} | v: int, w: {expr: v - 1} | | list the columns that it is made from
          {update: 1%, columns: [x]} | v: int | | no column 'x'
          {update: 1%} | v: {expr: id} | | would change no column
          {update: 60%, delete: 50%} | v: int | | can together take all rows at most
          {insert: 1%, columns: [v]} | v: int | | add a share
          {upsert: 1%} | v: int | | unknown key 'upsert'
          {delete: 1%} | v: {references: t.id} | | drop that delete
          {insert: 1%} | v: {references: t.id, orphans: 1%} | | its orphans have the values
          {update: 1%}, where: v > 5 | v: int | | could cease to meet it
          {update: 1%}, duplicates: 1% | v: int | | cannot have duplicates
          {update: 1%}, rate: 5 | v: int | | pace the batches with --rate
          {update: 1%} | v: int, w: {expr: previous(v)} | | the rows after it too
          {update: 1%} | v: int, _op: int | | a column _op of its own
          {update: 1%, columns: [v]} | v: {person: email}, w: {references: t.v} | | would leave this reference behind
          {insert: 10%} | v: {type: int, min: 1, max: 120, unique: true} | --batch 3 | 130 rows need as many different keys, but there are only 120 values; that is with the inserts up to batch 3
          {insert: 10%}, unique: [v, w] | v: {type: int, max: 10}, w: {type: int, max: 10} | --as-of 3 | allow more values
          {insert: 1%} | v: {type: int, sorted: true} | --batch 9 | would leave the type int
          {} | v: int | --batch 1 | needs a spec with changes
          {insert: 1%} | v: int | --batch 0 | batches count from 1
          {insert: 1%} | v: int | --batch 3:3 | its end is excluded
          {insert: 1%} | v: int | --as-of 1000001 | 1,000,000
          {insert: 1%} | v: int | --batch 1 --as-of 1 | keep one
          {insert: 1%} | v: int | --batch 1 --size 1MB | other row counts than the base has
          {insert: 1%} | v: int | --batch 1 --envelope debezium --format csv | is JSON Lines
          """)
  void whatCouldNotKeepItsGuaranteesIsRefusedBeforehand(
      String changes, String columns, String flags, String reason) throws IOException {
    spec("t: {rows: 100, changes: " + changes + ", columns: {" + ID + ", " + columns + "}}");

    Program.Exit exit = InProcess.rowmill(dir, "s.yaml -f out " + Objects.toString(flags, ""));

    assertThat(exit.err()).contains(reason);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(dir.resolve("out")).doesNotExist();
  }

  @Test
  void theScriptOfALaterTableDeclaresWhatThatOfTheBaseDoes() throws IOException {
    spec(
        """
        p: {rows: 9, unique: [a, b], changes: {insert: 50%, update: 50%}, columns: {a: {type: int, max: 9}, b: {type: int, max: 9},
          name: {person: last_name}, email: {person: email}, tier: int}},
        t: {rows: 9, changes: {insert: 50%, update: 50%, columns: [a]}, columns: {one: {references: p.email, unique: true},
          a: {references: p.a}, b: {references: p.b, follows: a}, balance: {expr: running_sum(9.99)}}}\
        """);
    UnaryOperator<String> statements =
        flags -> rowmill("s.yaml --format sql" + flags).replaceAll("(?s)STDIN;.*?\\\\\\.", "");

    assertThat(statements.apply(" --as-of 9"))
        .contains("FOREIGN KEY (\"a\", \"b\")")
        .isEqualTo(statements.apply(""));
    assertThat(
            rowmill("s.yaml --as-of 9 --table t --no-header")
                .lines()
                .map(row -> row.split(",", -1)[0]))
        .containsExactlyInAnyOrderElementsOf(
            rowmill("s.yaml --as-of 9 --table p --no-header")
                .lines()
                .map(row -> row.split(",", -1)[3])
                .toList());
  }

  @Test
  void childrenTakeNoInsertAndAScriptNeedsAKey() throws IOException {
    spec(
        "p: {rows: 9, columns: {v: int}}, t: {rows: {per: p, min: 1, max: 2}, changes: {insert: 1%}, columns: {v: int}}");
    assertThat(InProcess.rowmill(dir, "explain s.yaml").err())
        .contains("s.yaml:1: t: changes: its rows come with those of p; put insert there");
    spec("t: {rows: 9, changes: {delete: 1%}, columns: {v: int}}");
    assertThat(InProcess.rowmill(dir, "s.yaml --batch 1 --format sql").err())
        .contains("t has none; give it one");
  }

  /**
   * The fields and their types are those that Debezium's documentation gives an event's payload,
   * and requires of its source.
   */
  @Test
  void anEventIsDebeziumsPayload() throws IOException {
    spec(
        "t: {rows: 1, changes: {insert: 100%, update: 100%}, columns: {"
            + ID
            + ", v: {values: [x]}, w: {expr: last_batch()}}}");
    String source =
        ",\"source\":{\"version\":\"1\",\"connector\":\"rowmill\",\"name\":\"rowmill\",\"ts_ms\":%1$d,\"snapshot\":\"%2$s\",\"db\":\"rowmill\",\"table\":\"t\",\"txId\":%3$d},\"op\":\"%4$s\",\"ts_ms\":%1$d}";
    String row = "{\"id\":%d,\"v\":\"x\",\"w\":%d}";

    assertThat(rowmill("s.yaml --envelope debezium").lines())
        .containsExactly(
            "{\"before\":null,\"after\":"
                + row.formatted(0, 0)
                + source.formatted(0, true, 0, "r"));
    assertThat(rowmill("s.yaml --envelope debezium --batch 1 --start 2024-01-01").lines())
        .containsExactly(
            "{\"before\":"
                + row.formatted(0, 0)
                + ",\"after\":"
                + row.formatted(0, 1)
                + source.formatted(1704067201000L, false, 1, "u"),
            "{\"before\":null,\"after\":"
                + row.formatted(1, 1)
                + source.formatted(1704067201000L, false, 1, "c"));
    spec(
        "t: {rows: 1, changes: {delete: 100%}, columns: {"
            + ID
            + ", v: {values: [x]}, w: {expr: last_batch()}}}");
    assertThat(rowmill("s.yaml --envelope debezium --batch 1:9").lines())
        .containsExactly(
            "{\"before\":"
                + row.formatted(0, 0)
                + ",\"after\":null"
                + source.formatted(1000, false, 1, "d"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--batch 2:5 --format avro",
        "--batch 2:5 --format delta --partition-by status",
        "--as-of 7 --format iceberg",
        "--batch 3 --envelope debezium --compression gzip"
      })
  void aFolderIsVerifiedAndRepaired(String flags) throws IOException {
    rowmill(CDC + "--table orders -m 2 -f out " + flags);
    Map<String, String> before = Folders.digests(dir.resolve("out"));
    rowmill("verify out");
    Files.delete(
        dir.resolve("out")
            .resolve(
                before.keySet().stream()
                    .filter(name -> name.contains("part-"))
                    .findFirst()
                    .orElseThrow()));

    rowmill("verify out --repair");

    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(before);
    assertThat(
            InProcess.rowmill(
                    dir,
                    CDC + "--table orders -m 2 -f out --resume " + flags.replaceFirst("\\d", "1"))
                .err())
        .containsPattern("has another (batch|as_of)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--batch 2:5", "--as-of 30"})
  void statsPreviewAndAPacedStreamAgreeWithTheFile(String view) throws Exception {
    String orders = CDC + "--table orders " + view;
    String csv = rowmill(orders);
    Files.writeString(dir.resolve("o.csv"), csv);
    JsonNode stats =
        new ObjectMapper().readTree(rowmill("stats --json " + orders)).at("/tables/orders");

    for (Map.Entry<String, JsonNode> column : stats.get("columns").properties()) {
      assertThat(
              DuckDb.query(
                  dir,
                  "SELECT count(*), count(DISTINCT %s) FROM '{dir}/o.csv'"
                      .formatted(column.getKey())))
          .containsExactly(stats.get("rows") + "|" + column.getValue().get("distinct"));
    }
    assertThat(stats.get("columns").size()).isGreaterThan(5);
    assertThat(
            rowmill("preview " + orders)
                .lines()
                .skip(4)
                .map(line -> line.strip().replaceAll(" +", ",")))
        .isEqualTo(csv.lines().skip(1).limit(10).toList());
    assertThat(rowmill(orders + " --rate 50K")).isEqualTo(csv);
    assertThat(rowmill("explain " + orders)).contains("each batch inserts 2%, updates 3% (status)");
  }

  @Test
  void anOrderHoldsWithinEachBatch() {
    List<String> rows =
        rowmill(CDC + "--table orders --no-header --batch 1:4 --order-by id~desc").lines().toList();

    assertThat(rows)
        .hasSizeGreaterThan(1000)
        .isSortedAccordingTo(
            Comparator.comparing((String row) -> row.split(",", -1)[1])
                .thenComparingLong(row -> -Long.parseLong(row.split(",", -1)[2])));
  }

  private static void assertBinomial(long count, long trials, double chance) {
    assertThat((double) count)
        .isCloseTo(trials * chance, within(5 * Math.sqrt(trials * chance * (1 - chance)) + 1e-6));
  }

  /** The rows start with the name of a file, whose closing quote they hold. */
  private long count(String rows) throws SQLException {
    return Long.parseLong(
        DuckDb.query(dir, "SELECT count(*) FROM (FROM '{dir}/" + rows + ")").get(0));
  }

  private void spec(String tables) throws IOException {
    Files.writeString(dir.resolve("s.yaml"), "{tables: {" + tables + "}}");
  }

  private String rowmill(String arguments) {
    return InProcess.rowmill(dir, arguments).succeeded().out();
  }
}
