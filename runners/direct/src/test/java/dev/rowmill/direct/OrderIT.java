package dev.rowmill.direct;

import static dev.rowmill.direct.InProcess.rowmill;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The order of rows, against DuckDB's. There are more rows than the sample has, in several buckets.
 */
@Tag("slow")
class OrderIT {
  private static final String SPEC =
      """
      tables:
        t:
          rows: 150000
          columns:
            id: {type: long, min: 0, sequence: true}
            few: {type: int, min: -2, max: 2, nulls: 10%}
            any: {type: long, min: -9223372036854775808, max: 9223372036854775807, nulls: 10%}
            full: {type: long, min: -9223372036854775808, max: 9223372036854775807}
            hot: {type: long, max: 100000, distribution: zipf}
            same: {values: [x]}
            truth: {type: boolean, nulls: 10%}
            single: {expr: "CAST(few * 0.1 AS float)"}
            real: {expr: "(random() - 0.5) * few"}
            wide: {type: decimal, precision: 38, scale: 18, min: -1e19, cardinality: 999, nulls: 10%}
            key: {type: uuid, cardinality: 5000}
            word: {values: [b, '', a, é, a, Z, 😀, abcdefg, abcdefgh], nulls: 10%}
            text: {type: string, length: {min: 0, max: 9}, nulls: 10%}
            url: {template: "https://example.com/a/long/path/{hot}"}
            blob: {type: bytes, length: {min: 0, max: 9}}
            at: {type: timestamp, min: 1969-12-25, max: 1970-01-05, sorted: true}
            gappy: {type: date, min: 2024-01-01, max: 2024-01-09, sorted: true, nulls: 10%}
      """;

  @TempDir static Path dir;

  @BeforeAll
  static void writePlain() throws IOException {
    Files.writeString(dir.resolve("t.yaml"), SPEC);
    Files.writeString(
        dir.resolve("kept.yaml"), SPEC + "    where: hot > 3 AND id % 40000 > 30000\n");
    rowmill(dir, "t.yaml -f plain.parquet").succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "few",
        "any~desc",
        "full,few",
        "hot~desc,few",
        "same",
        "truth~desc,word,few~desc",
        "single~desc",
        "real",
        "wide~desc,key",
        "key~desc",
        "word~desc,text",
        "text~desc,few",
        "few,url~desc",
        "blob",
        "id~desc",
        "at,few",
        "gappy"
      })
  void partsInNameOrderAreInDuckDbsOrderWithNullsLastAndTiesInRowOrder(String keys)
      throws Exception {
    rowmill(dir, "t.yaml --format parquet -m 3 --overwrite -f out --order-by " + keys).succeeded();

    assertInOrder("out/t/*", keys, "true");
    assertThat(
            DuckDb.query(
                dir,
                "SELECT count(*) BETWEEN 45000 AND 55000 FROM read_parquet('{dir}/out/t/*', filename = true) GROUP BY filename"))
        .containsExactly("true", "true", "true");
  }

  @Test
  void oneStreamHasTheKeptRowsOfARangeInOrder() throws Exception {
    rowmill(dir, "kept.yaml --range 35000:120000 -f kept.parquet --order-by word~desc,hot")
        .succeeded();

    assertInOrder(
        "kept.parquet",
        "word~desc,hot",
        "hot > 3 AND id % 40000 > 30000 AND id >= 35000 AND id < 120000");
  }

  @Test
  void textAndAScriptAreInOrderToo() throws Exception {
    Files.writeString(
        dir.resolve("two.yaml"),
        "tables: {a: {rows: 3, order_by: n desc, columns: {n: {type: int, min: 1, sequence: true}}}, b: {rows: 2, order_by: [m desc], columns: {m: {type: int, min: 7, sequence: true}}}}");

    assertThat(rowmill(dir, "two.yaml --table a").succeeded().out()).isEqualTo("n\n3\n2\n1\n");
    assertThat(rowmill(dir, "two.yaml --table a --order-by n").succeeded().out())
        .isEqualTo("n\n1\n2\n3\n");
    assertThat(rowmill(dir, "two.yaml --format sql").succeeded().out())
        .contains("\n3\n2\n1\n", "\n8\n7\n");
    assertThat(rowmill(dir, "two.yaml --table a -r 0").succeeded().out()).isEqualTo("n\n");
  }

  @Test
  void eachPartitionIsInOrderAcrossItsFiles() throws Exception {
    rowmill(
            dir,
            "t.yaml --format parquet --file-size 400KB -f parted --partition-by few --order-by hot~desc,text")
        .succeeded();

    assertThat(
            DuckDb.query(
                dir,
                """
                WITH found AS MATERIALIZED (FROM read_parquet('{dir}/parted/t/*/*', filename = true, file_row_number = true))
                SELECT count(*), count(DISTINCT filename) > 12, bool_and(placed = wanted) FROM (
                  SELECT filename, row_number() OVER (PARTITION BY few ORDER BY filename, file_row_number) AS placed,
                         row_number() OVER (PARTITION BY few ORDER BY hot DESC, text NULLS LAST, id) AS wanted
                  FROM found)
                """))
        .containsExactly("150000|true|true");
  }

  private static void assertInOrder(String files, String keys, String kept) throws SQLException {
    String order =
        Stream.of(keys.split(","))
            .map(key -> key.replaceFirst("\\w+", "\"$0\"").replace('~', ' ') + " NULLS LAST")
            .collect(Collectors.joining(", "));
    String ids =
        "SELECT count(*), md5(string_agg(hash(id, \"any\", text, real)::text, ',' ORDER BY %s)) FROM %s";
    assertThat(
            DuckDb.query(
                dir,
                ids.formatted(
                    "filename, file_row_number",
                    "read_parquet('{dir}/"
                        + files
                        + "', filename = true, file_row_number = true)")))
        .isEqualTo(
            DuckDb.query(
                dir, ids.formatted(order + ", id", "'{dir}/plain.parquet' WHERE " + kept)));
  }
}
