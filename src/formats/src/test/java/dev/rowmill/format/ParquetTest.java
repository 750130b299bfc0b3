package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.Generated;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What engines need of a Parquet file beside its values, as DuckDB sees it. */
class ParquetTest {
  private static Connection duckDb;
  private static Path file;

  @BeforeAll
  static void write(@TempDir Path dir) throws Exception {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    file = dir.resolve("t.parquet");
    Selection selection =
        Selection.of(
            Generated.table(
                2_200_000,
                """
                id: {type: long, sequence: true}, at: {type: timestamp, sorted: true}, few: {values: [é, z, ''], nulls: 5%}, hot: {type: string, length: 9, cardinality: 10M, distribution: zipf},
                label: {expr: "CASE WHEN id % 3 = 0 THEN 'a' ELSE 'b' END"}, u: uuid, d: {type: decimal, precision: 38, scale: 2, min: -1e30, nulls: 50%},
                r: {type: double, min: -5, max: 5}, f: {type: float, min: -1, max: 0}, b: boolean, day: date, small: {type: decimal, precision: 4, min: -9}
                """));
    try (FileChannel out =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      FileEncoder.writeStream(
          List.of(TableGenerator.of(selection)),
          FormatSettings.of(Parquet.DEFAULT),
          2,
          ByteSink.to(out));
    }
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          "CREATE TABLE copy AS FROM read_parquet('" + file + "', file_row_number = true)");
      statement.execute("CREATE TABLE chunks AS FROM parquet_metadata('" + file + "')");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    duckDb.close();
  }

  @Test
  void columnsAreRequiredUnlessTheyHaveNullsAndHaveDictionariesWhereThosePay() throws SQLException {
    assertThat(
            firsts(
                "SELECT name FROM parquet_schema('"
                    + file
                    + "') WHERE repetition_type = 'OPTIONAL'"))
        .containsExactly("few", "d");
    assertThat(
            firsts(
                "SELECT DISTINCT path_in_schema FROM chunks WHERE encodings LIKE '%DICTIONARY%'"))
        .containsExactlyInAnyOrder("few", "hot", "label", "day", "small");
    assertThat(firsts("SELECT DISTINCT row_group_num_rows FROM chunks"))
        .allMatch(rows -> (Long) rows > 500_000 && (Long) rows <= 1 << 20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"id", "at", "few", "hot", "label", "u", "d", "r", "f", "b", "day", "small"})
  void statisticsAreExactAndFilteredReadsAgreeWithFullScans(String name) throws SQLException {
    String type = (String) firsts("SELECT typeof(\"" + name + "\") FROM copy LIMIT 1").get(0);
    String groupRows = "(SELECT row_group_num_rows FROM chunks WHERE row_group_id = 0 LIMIT 1)";
    assertThat(
            Readers.query(
                    duckDb,
                    "SELECT stats_min_value::%s, stats_max_value::%s, stats_null_count FROM chunks WHERE path_in_schema = '%s' ORDER BY row_group_id"
                        .formatted(type, type, name))
                .toString()
                .replace("-0.0,", "0.0,"))
        .isEqualTo(
            Readers.query(
                    duckDb,
                    "SELECT min(x), max(x), count(*) - count(x) FROM (SELECT \"%s\" AS x, file_row_number // %s AS g FROM copy) GROUP BY g ORDER BY g"
                        .formatted(name, groupRows))
                .toString());
    for (String bound : List.of("min", "max", "any_value")) {
      Object value = firsts("SELECT %s(\"%s\")::VARCHAR FROM copy".formatted(bound, name)).get(0);
      for (String test : List.of("=", "<", ">=")) {
        String filter = " WHERE \"%s\" %s '%s'::%s".formatted(name, test, value, type);
        assertThat(firsts("SELECT count(*) FROM '" + file + "'" + filter))
            .isEqualTo(firsts("SELECT count(*) FROM copy" + filter));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {values: [a, a, b, c]}     | 3
          {values: [1, 2, 1, 1]}     | 2
          {references: p.country}    | 3
          {references: p.key}        | 5
          {faker: demographic.sex}   | 2
              {template: '{a}-{b}'}      | 4
              {template: '{a}{b}'}       | 3
              {template: '{a}1{b}'}      | 3
              {expr: "CASE WHEN a < b THEN 'x' WHEN a > b THEN 'x' ELSE 'y' END"} | 2
          """)
  void aDictionaryHoldsEachValueOnceAndTheFooterSaysThatAllPagesUseIt(
      String column, int values, @TempDir Path dir) throws IOException {
    Spec spec =
        Generated.spec(
            "tables: {p: {rows: 1000, columns: {country: {values: [DE, FR, US]}, key: {type: uuid, cardinality: 5}}}, t: {rows: 50K, columns: {c: "
                + column
                + ", a: {values: ['1', '11']}, b: {values: ['1', '11']}}}}");
    byte[] bytes =
        Files.readAllBytes(
            Readers.write(dir, Parquet.DEFAULT, TableGenerator.of(Selection.of(spec, "t"))));
    ColumnMetaData chunk =
        footerOf(bytes).getRow_groups().get(0).getColumns().get(0).getMeta_data();
    assertThat(
            Util.readPageHeader(
                    new ByteArrayInputStream(bytes, (int) chunk.getDictionary_page_offset(), 100))
                .getDictionary_page_header()
                .getNum_values())
        .isEqualTo(values);
    assertThat(chunk.getEncoding_stats())
        .map(pages -> pages.getPage_type() + " " + pages.getEncoding())
        .containsExactly("DICTIONARY_PAGE PLAIN", "DATA_PAGE RLE_DICTIONARY");
  }

  /** The row counts end a page at, just before and just after the end of a block of deltas. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1025  | id                                                                    | RLE, DELTA_BINARY_PACKED
          1024  | id                                                                    | RLE, PLAIN
          1026  | CAST(2147483647 - id * 2000000 AS int)                                | RLE, DELTA_BINARY_PACKED
          9000  | 9223372036854775807 - id * id * 1000                                  | RLE, DELTA_BINARY_PACKED
          9000  | id + id % 2 * 549755813887                                              | RLE, DELTA_BINARY_PACKED
          9000  | id + id % 2 * 549755813888                                              | RLE, PLAIN
          9000  | CASE WHEN id % 2 = 0 THEN 9223372036854775807 - id ELSE id - 9223372036854775807 END | RLE, DELTA_BINARY_PACKED
          9000  | CASE WHEN id % 7 > 0 THEN CAST(id * 0.37 AS decimal(9, 2)) END        | RLE, DELTA_BINARY_PACKED
          70000 | CASE WHEN id = 60000 THEN 1000000000000000 ELSE -id END                  | RLE, PLAIN, DELTA_BINARY_PACKED
          """)
  void integersNearTheirNeighboursAreDeltas(
      int rows, String sql, String encodings, @TempDir Path dir) throws Exception {
    Spec spec = Generated.table(rows, "id: {type: long, sequence: true}, c: {expr: '" + sql + "'}");
    assertValuesAndEncodings(spec, rows, sql, encodings, dir);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          'https://example.com/' || id                                      ; RLE, PLAIN
          CASE WHEN id < 20000 THEN 'a' ELSE 'é' || id END                  ; RLE, PLAIN, RLE_DICTIONARY
          'https://example.com/' || id % 50                                 ; RLE, PLAIN, RLE_DICTIONARY
          CASE WHEN id < 20000 THEN id % 3 * 1000000 ELSE id END            ; RLE, PLAIN, DELTA_BINARY_PACKED, RLE_DICTIONARY
          """)
  void aDictionaryEndsWhereItNoLongerPays(String sql, String encodings, @TempDir Path dir)
      throws Exception {
    Spec spec =
        Generated.table(200_000, "id: {type: int, sequence: true}, c: {expr: \"" + sql + "\"}");
    assertValuesAndEncodings(spec, 200_000, sql, encodings, dir);
  }

  /** The bounds of a page with a dictionary may be wider than its values. */
  @ParameterizedTest
  @ValueSource(strings = {"id", "at", "few", "hot", "label", "day", "small"})
  void thePageIndexFindsEachPageAndBoundsItsValues(String name) throws Exception {
    byte[] bytes = Files.readAllBytes(file);
    long firstRow = 0;
    for (RowGroup group : footerOf(bytes).getRow_groups()) {
      ColumnChunk chunk =
          group.getColumns().stream()
              .filter(column -> column.getMeta_data().getPath_in_schema().contains(name))
              .findFirst()
              .orElseThrow();
      ColumnIndex bounds =
          Util.readColumnIndex(
              at(bytes, chunk.getColumn_index_offset(), chunk.getColumn_index_length()));
      List<PageLocation> pages =
          Util.readOffsetIndex(
                  at(bytes, chunk.getOffset_index_offset(), chunk.getOffset_index_length()))
              .getPage_locations();
      assertThat(pages).hasSize(16);
      for (int i = 0; i < pages.size(); i++) {
        InputStream page =
            at(bytes, pages.get(i).getOffset(), pages.get(i).getCompressed_page_size());
        PageHeader header = Util.readPageHeader(page);
        assertThat(page.available()).isEqualTo(header.getCompressed_page_size());
        long from = firstRow + pages.get(i).getFirst_row_index();
        String value =
            switch (name) {
              case "at" -> "epoch_us(\"at\")";
              case "day" -> "day - DATE '1970-01-01'";
              case "small" -> "(small * 100)::BIGINT";
              default -> name;
            };
        Type type = chunk.getMeta_data().getType();
        assertThat(
                Readers.query(
                    duckDb,
                    "SELECT min(x) %s %s, max(x) %s %s, count(*) - count(x) FROM (SELECT %s AS x FROM copy WHERE file_row_number BETWEEN %d AND %d)"
                        .formatted(
                            name.matches("id|at") ? "=" : ">=",
                            literal(bounds.getMin_values().get(i), type),
                            name.matches("id|at") ? "=" : "<=",
                            literal(bounds.getMax_values().get(i), type),
                            value,
                            from,
                            from + header.getData_page_header().getNum_values() - 1)))
            .containsExactly(List.of(true, true, bounds.getNull_counts().get(i)));
      }
      firstRow += group.getNum_rows();
    }
  }

  @Test
  void aPageThatStartsWithANewValueIsBoundedByItsOldOnesToo(@TempDir Path dir) throws IOException {
    Spec spec =
        Generated.table(
            40_000,
            "id: {type: int, sequence: true, hidden: true}, s: {expr: \"CASE WHEN id = 16384 THEN 'z' WHEN id % 2 = 0 THEN 'a' ELSE 'b' END\"}");
    byte[] bytes =
        Files.readAllBytes(
            Readers.write(dir, Parquet.DEFAULT, TableGenerator.of(Selection.of(spec))));
    ColumnChunk chunk = footerOf(bytes).getRow_groups().get(0).getColumns().get(0);
    ColumnIndex bounds =
        Util.readColumnIndex(
            at(bytes, chunk.getColumn_index_offset(), chunk.getColumn_index_length()));
    assertThat(bounds.getMin_values())
        .map(bound -> literal(bound, Type.BYTE_ARRAY))
        .containsExactly("'a'", "'a'", "'a'");
    assertThat(literal(bounds.getMax_values().get(1), Type.BYTE_ARRAY)).isEqualTo("'z'");
  }

  /** The column c has what DuckDB makes of its SQL in every row, in these encodings. */
  private static void assertValuesAndEncodings(
      Spec spec, int rows, String sql, String encodings, Path dir) throws Exception {
    Path written = Readers.write(dir, Parquet.DEFAULT, TableGenerator.of(Selection.of(spec)));
    assertThat(
            firsts(
                "SELECT count(*) FROM '%s' WHERE c IS NOT DISTINCT FROM (%s)"
                    .formatted(written, sql)))
        .containsExactly((long) rows);
    assertThat(
            firsts(
                "SELECT encodings FROM parquet_metadata('%s') WHERE path_in_schema = 'c'"
                    .formatted(written)))
        .containsExactly(encodings);
  }

  private static String literal(ByteBuffer bound, Type type) {
    bound.order(ByteOrder.LITTLE_ENDIAN);
    return type == Type.BYTE_ARRAY
        ? "'" + UTF_8.decode(bound) + "'"
        : Long.toString(type == Type.INT32 ? bound.getInt() : bound.getLong());
  }

  private static FileMetaData footerOf(byte[] bytes) throws IOException {
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    return Util.readFileMetaData(at(bytes, bytes.length - 8L - length, length));
  }

  private static InputStream at(byte[] bytes, long offset, int length) {
    return new ByteArrayInputStream(bytes, (int) offset, length);
  }

  private static List<Object> firsts(String sql) throws SQLException {
    return Readers.query(duckDb, sql).stream().map(row -> row.get(0)).toList();
  }
}
