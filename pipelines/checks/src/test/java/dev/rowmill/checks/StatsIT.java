package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.contract.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every figure of stats against DuckDB reading the generated files. */
@Tag("slow")
class StatsIT {
  private static final List<String> DOMAINS =
      List.of(
          "type: boolean",
          "type: int, min: -50, max: 50",
          "type: long, min: -9e18, max: 9e18",
          "type: long, cardinality: 900K, distribution: zipf",
          "type: float, min: -1, max: 1",
          "type: double, cardinality: 70, distribution: zipf",
          "type: decimal, precision: 38, scale: 18, min: -1e19",
          "type: date, sorted: true",
          "type: timestamp, step: 1us",
          "type: uuid, cardinality: 300",
          "type: uuid, unique: true",
          "type: bytes, length: {min: 0, max: 2}",
          "type: string, length: {min: 0, max: 30}",
          "values: ['', é, z, z, \"it's\"]",
          "faker: name.firstName, cardinality: 400",
          "type: int, sequence: true",
          "expr: 'k % 7 - 3'",
          "expr: '(k - 500) / 3'",
          "template: 'x{k}'");

  @TempDir Path dir;

  @ParameterizedTest
  @MethodSource("dev.rowmill.checks.Shipped#finite")
  void ofShippedSpecs(Path spec) throws Exception {
    compare(spec + " --scale 0.001", "");
  }

  /** In a heap so small that the larger tables take several passes. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void ofRandomSpecs(int seed) throws Exception {
    Random random = new Random(seed);
    StringBuilder spec = new StringBuilder("seed: " + seed + "\ntables:\n");
    List<Integer> rows = List.of(1, 900, 530_000 / (seed * seed * seed), 4000, 0);
    for (int table = 0; table < rows.size(); table++) {
      spec.append(
          "  t%d:\n    rows: %d\n    columns:\n      k: {type: int, max: 999, hidden: true}\n      id: {type: long, unique: true}\n"
              .formatted(table, rows.get(table)));
      for (int column = 0; column < 5; column++) {
        spec.append(
            "      c%d: {%s, nulls: %s}\n"
                .formatted(
                    column,
                    pick(random, DOMAINS),
                    pick(random, List.of("0%", "0%", "20%", "100%"))));
      }
      for (int column = 0; table > 0 && column < 3; column++) {
        String target =
            pick(
                random,
                List.of(
                    "id",
                    "id, orphans: 10%",
                    "id, distribution: zipf, nulls: 5%",
                    "c0",
                    "c1, nulls: 30%",
                    "c2"));
        spec.append(
            "      r%d: {references: t%d.%s}\n".formatted(column, random.nextInt(table), target));
      }
    }
    compare(Files.writeString(dir.resolve("random.yaml"), spec).toString(), "-Xmx96m");
  }

  @Test
  void ofFewChildrenOfALargeParentAndOfTwoZeros() throws Exception {
    String spec =
        """
        tables:
          p: {rows: 90000, columns: {id: {type: long, unique: true}, n: {type: int, min: -1, max: 0}, zero: {expr: n * 0e0}}}
          c: {rows: 900, columns: {few: {references: p.id, distribution: zipf, unused: 9%, nulls: 5%}, zero: {references: p.zero}}}
        """;
    compare(Files.writeString(dir.resolve("s.yaml"), spec).toString(), "");
  }

  private void compare(String job, String heap) throws Exception {
    Program.rowmill(dir, job + " --format parquet -f out").succeeded();
    JsonNode stats =
        new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .readTree(
                Program.run(
                        dir,
                        Map.of("JAVA_OPTS", heap),
                        Program.command(Program.LAUNCHER, "stats --json " + job))
                    .succeeded()
                    .out());
    assertThat(stats.get("tables")).isNotEmpty();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      for (Map.Entry<String, JsonNode> table : stats.get("tables").properties()) {
        assertThat(table.getValue().get("columns")).isNotEmpty();
        for (Map.Entry<String, JsonNode> column : table.getValue().get("columns").properties()) {
          compare(
              sql,
              values(table.getKey(), column.getKey()),
              table.getValue().get("rows"),
              column.getValue());
        }
      }
    }
  }

  private void compare(Statement sql, String values, JsonNode rows, JsonNode figures)
      throws SQLException {
    String type = query(sql, "SELECT column_type FROM (DESCRIBE FROM " + values + ")").get(0);
    List<String> given =
        new ArrayList<>(
            List.of(
                rows.asText(),
                figures.get("nulls").asText(),
                figures.get("distinct").asText(),
                literal(figures.get("min"), type),
                literal(figures.get("max"), type)));
    List<String> found =
        query(
            sql,
            "SELECT count(*), count(*) - count(v), count(DISTINCT v), min(v)::VARCHAR, max(v)::VARCHAR FROM "
                + values);
    figures
        .get("mostFrequent")
        .forEach(one ->
            given.addAll(List.of(literal(one.get("value"), type), one.get("count").asText())));
    found.addAll(
        query(
            sql,
            "SELECT v::VARCHAR, count(*) FROM "
                + values
                + " WHERE v IS NOT NULL GROUP BY v ORDER BY 2 DESC, v LIMIT 10"));
    JsonNode join = figures.get("reference");
    if (join != null) {
      Stream.of("joinedRows", "orphans", "childlessParents", "largestFanOut")
          .forEach(name -> given.add(join.get(name).asText()));
      found.addAll(
          query(
              sql,
              """
              WITH c AS (SELECT v, count(*) n FROM %s WHERE v IS NOT NULL GROUP BY v), p AS (FROM %s)
              SELECT (SELECT coalesce(sum(n), 0) FROM c JOIN p USING (v)), (SELECT coalesce(sum(n), 0) FROM c ANTI JOIN p USING (v)),
                (SELECT count(*) FROM p ANTI JOIN c USING (v)), (SELECT coalesce(max(n), 0) FROM c SEMI JOIN p USING (v))
              """
                  .formatted(
                      values, values(join.get("table").asText(), join.get("column").asText()))));
    }
    assertThat(query(sql, "SELECT " + String.join(", ", given))).as(values).isEqualTo(found);
  }

  private String values(String table, String column) {
    return "(SELECT \"%s\" v FROM '%s/out/%s/*.parquet')".formatted(column, dir, table);
  }

  /** A value as DuckDB prints it. */
  private static String literal(JsonNode value, String type) {
    String text = value.isNull() ? "NULL" : "'" + value.asText().replace("'", "''") + "'";
    return (type.equals("BLOB") ? "unhex(" + text + ")" : text + "::" + type) + "::VARCHAR";
  }

  private static List<String> query(Statement sql, String text) throws SQLException {
    List<String> cells = new ArrayList<>();
    try (ResultSet result = sql.executeQuery(text)) {
      while (result.next()) {
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          String cell = result.getString(column);
          cells.add("-0.0".equals(cell) ? "0.0" : cell);
        }
      }
    }
    return cells;
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
