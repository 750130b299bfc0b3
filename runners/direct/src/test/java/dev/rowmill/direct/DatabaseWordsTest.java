package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a spec can say for data that comes from a database: its types' names, quantiles, suffixes,
 * and empty fields as nulls.
 */
class DatabaseWordsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          smallint | typeof(min(v)), min(v) >= 0, max(v) BETWEEN 32700 AND 32767 | INTEGER,true,true
          SERIAL | min(v), max(v) | 1,20000
          "varchar(5)" | min(length(v)), max(length(v)) | 3,5
          {type: "character varying(4)", person: full_name} | max(length(v)) | 4
          "char(2)" | min(length(v)), max(length(v)) | 2,2
          "numeric(5)" | typeof(min(v)) | DECIMAL(5,0)
          timestamp without time zone | typeof(min(v)) | TIMESTAMP
          {type: jsonb, fields: {a: bool}} | typeof(min(v)) | STRUCT(a BOOLEAN)
          {pattern: "#", suffix: "@x", nulls: 5%} | min(v), max(v), count(DISTINCT v) | 0@x,9@x,10
          {type: int, distribution: {type: quantiles, values: [0, 7, 7, 7, 1000]}} | round(avg((v = 7)::INT), 1), round(avg((v > 503)::INT) * 8), min(v), max(v) | 0.5,1.0,0,1000
          {type: int, step: 10, distribution: {type: quantiles, values: [0, 19, 19]}} | round(avg((v = 20)::INT), 1) | 0.6
          {type: double, distribution: {type: quantiles, values: [-1, 0, 10]}} | round(quantile_cont(v, 0.25), 1), round(quantile_cont(v, 0.75)) | -0.5,5.0
          {type: date, sorted: true, distribution: {type: quantiles, cardinality: 2, values: [2024-01-01, 2024-01-05, 2024-01-25]}} | list(DISTINCT v ORDER BY v) | [2024-01-03, 2024-01-15]
          {file: f.csv, field: n, type: int} | count(DISTINCT v), min(v), round(3 * count(v) / count(*)) | 2,5,2.0
          {file: f.csv, field: s} | count(DISTINCT v), count(v) | 3,20000
          {file: f.csv, field: s, empty: null} | count(DISTINCT v), round(3 * count(v) / count(*)) | 2,2.0
          """)
  void aColumnHoldsWhatItsWordsMean(String column, String measures, String expected)
      throws Exception {
    generate(column).succeeded();

    assertThat(
            DuckDb.query(dir, "SELECT " + measures + " FROM '{dir}/t.parquet'")
                .get(0)
                .replace('|', ','))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: smallint, max: 40000} | a smallint holds from -32768 to 32767
          {type: int, distribution: {type: quantiles, values: [2, 1]}} | number 2 is below the one before it
          {type: int, min: 50, max: 60, distribution: {type: quantiles, values: [1, 2]}} | outside min and max
          {type: float, distribution: {type: quantiles, values: [0.5, 1, 2, 1e8]}} | split the range into cases
          {type: tinyint, values: [1, 500]} | from -128 to 127
          {values: [a], distribution: {type: quantiles, values: [1, 2]}} | need a range
          {type: int, suffix: x} | this is for a column of strings
          {file: f.csv, field: s, weights: n} | line 3: a weight cannot be empty
          """)
  void whatTheyCannotMeanIsRefused(String column, String reason) throws IOException {
    assertThat(generate(column).err()).contains(reason);
  }

  private Program.Exit generate(String column) throws IOException {
    Files.writeString(dir.resolve("f.csv"), "s,n\na,5\nb,\n,9\n");
    Files.writeString(
        dir.resolve("t.yaml"), "tables:\n  t:\n    rows: 20000\n    columns:\n      v: " + column);
    return InProcess.rowmill(dir, "t.yaml -f t.parquet");
  }
}
