package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * DuckDB merges the batches of random specs into their base, and finds the answer key. For a longer
 * search, set -Drowmill.seeds=FROM:TO.
 */
class MergeTest {
  private static final int BATCHES = 5;

  /** Each counts the rows that break a guarantee after a batch. */
  private static final List<String> FAULTS =
      List.of(
          "orders WHERE buyer NOT IN (SELECT id FROM customers)",
          "pairs WHERE owner NOT IN (SELECT id FROM customers)",
          "customers WHERE boss NOT IN (SELECT id FROM customers)",
          "lines ANTI JOIN orders ON order_id = id",
          "notes ANTI JOIN lines USING (order_id, line)",
          "orders WHERE twice <> 2 * n",
          "orders LEFT JOIN (SELECT order_id, sum(amount) AS a, count(*) AS c, sum(notes) AS m FROM lines GROUP BY 1) ON order_id = id WHERE total IS DISTINCT FROM a OR size <> coalesce(c, 0) OR noted IS DISTINCT FROM m",
          "lines l WHERE l.notes <> (SELECT count(*) FROM notes n WHERE n.order_id = l.order_id AND n.line = l.line)",
          "(SELECT placed < lag(placed) OVER (ORDER BY id) AS falls FROM orders) WHERE falls",
          // A copy is that of the batch that writes its row.
          "orders_now o JOIN customers c ON buyer = c.id WHERE buyer_tier IS DISTINCT FROM c.tier",
          "pairs_now JOIN customers c ON owner = c.id WHERE owner_tier IS DISTINCT FROM c.tier",
          "customers_now o JOIN customers c ON o.boss = c.id WHERE o.boss_tier IS DISTINCT FROM c.tier",
          "lines_now JOIN orders ON order_id = id WHERE amount <> quantity * n OR order_total IS DISTINCT FROM total",
          "notes_now n JOIN lines l USING (order_id, line) WHERE n.quantity <> l.quantity");

  @TempDir Path dir;
  private Statement duckDb;

  static LongStream seeds() {
    return Seeds.orElse(6);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theBaseWithEachBatchMergedInKeepsItsGuaranteesAndEndsAtTheAnswerKey(long seed)
      throws Exception {
    String yaml = new ChangingSpecs(seed).yaml();
    Files.writeString(dir.resolve("spec.yaml"), yaml);
    Files.writeString(dir.resolve("still.yaml"), yaml.replaceAll("(?m)^ +changes:.*$", ""));
    Files.writeString(dir.resolve("towns.txt"), "Lagos\nLima\nOslo\nPune\n");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      duckDb = statement;
      statement.execute("SET autoinstall_known_extensions = false; SET threads = 1");
      load("", "spec.yaml");
      load("_still", "still.yaml");
      load("_changes", "spec.yaml --batch 1:" + (BATCHES + 1));
      load("_third", "spec.yaml --batch 3");
      load("_key", "spec.yaml --as-of " + BATCHES);
      assertEachEquals("%s", "%s_still");
      assertEachEquals("%s_third", "%s_changes WHERE _batch = 3");
      for (int batch = 1; batch <= BATCHES; batch++) {
        for (Map.Entry<String, String> table : ChangingSpecs.KEYS.entrySet()) {
          merge(table.getKey(), table.getValue(), batch);
        }
        for (String fault : FAULTS) {
          assertNone(fault);
        }
      }
      assertEachEquals("%s", "%s_key");
      assertThat(count("orders_changes WHERE _op = 'update'")).isPositive();
      assertEachBeforeIsTheLastAfter();
    } catch (AssertionError | SQLException broken) {
      throw new AssertionError(yaml + broken.getMessage(), broken);
    }
  }

  private void merge(String table, String key, int batch) throws SQLException {
    duckDb.execute(
        "CREATE OR REPLACE TABLE batch AS FROM %s_changes WHERE _batch = %d"
            .formatted(table, batch));
    assertNone("(SELECT 1 FROM batch GROUP BY %s HAVING count(*) > 1)".formatted(key));
    assertNone("batch SEMI JOIN %1$s USING (%2$s) WHERE _op = 'insert'".formatted(table, key));
    assertNone("batch ANTI JOIN %1$s USING (%2$s) WHERE _op <> 'insert'".formatted(table, key));
    assertNone(
        "(SELECT * EXCLUDE (_op, _batch) FROM batch WHERE _op = 'delete' EXCEPT FROM %s)"
            .formatted(table));
    duckDb.execute(
        """
        CREATE OR REPLACE TABLE %1$s_now AS SELECT * EXCLUDE (_op, _batch) FROM batch WHERE _op <> 'delete';
        DELETE FROM %1$s WHERE (%2$s) IN (SELECT (%2$s) FROM batch);
        INSERT INTO %1$s FROM %1$s_now\
        """
            .formatted(table, key));
  }

  /** The events are compared as text, from the snapshot on. */
  private void assertEachBeforeIsTheLastAfter() throws SQLException {
    InProcess.rowmill(dir, "spec.yaml --envelope debezium -f events0").succeeded();
    InProcess.rowmill(dir, "spec.yaml --envelope debezium -f events1 --batch 1:" + (BATCHES + 1))
        .succeeded();
    for (Map.Entry<String, String> table : ChangingSpecs.KEYS.entrySet()) {
      String key =
          Stream.of(table.getValue().split(", "))
              .map(name -> "coalesce(after, before) ->> '" + name + "'")
              .collect(Collectors.joining(", "));
      String events =
          "read_json('%s/events*/%s/*.jsonl', format = 'newline_delimited', columns = {before: 'JSON', after: 'JSON', op: 'TEXT', ts_ms: 'BIGINT'})"
              .formatted(dir, table.getKey());
      assertThat(count(events))
          .isEqualTo(count(table.getKey() + "_still") + count(table.getKey() + "_changes"));
      assertNone(
          "(SELECT before::TEXT AS b, lag(after::TEXT) OVER (PARTITION BY %s ORDER BY ts_ms) AS a FROM %s) WHERE a IS DISTINCT FROM b"
              .formatted(key, events));
    }
  }

  private void load(String suffix, String arguments) throws SQLException {
    InProcess.rowmill(dir, arguments + " --format parquet -f out" + suffix).succeeded();
    for (String table : ChangingSpecs.KEYS.keySet()) {
      duckDb.execute(
          "CREATE TABLE %1$s%2$s AS FROM '%3$s/out%2$s/%1$s/*.parquet'"
              .formatted(table, suffix, dir));
    }
  }

  private void assertEachEquals(String one, String other) throws SQLException {
    for (String table : ChangingSpecs.KEYS.keySet()) {
      assertNone(
          "((FROM %1$s EXCEPT ALL FROM %2$s) UNION ALL (FROM %2$s EXCEPT ALL FROM %1$s))"
              .formatted(one.replace("%s", table), other.replace("%s", table)));
    }
  }

  private void assertNone(String rows) throws SQLException {
    assertThat(count(rows)).as("%s", rows).isZero();
  }

  private long count(String rows) throws SQLException {
    try (ResultSet result = duckDb.executeQuery("SELECT count(*) FROM " + rows)) {
      assertThat(result.next()).isTrue();
      return result.getLong(1);
    }
  }
}
