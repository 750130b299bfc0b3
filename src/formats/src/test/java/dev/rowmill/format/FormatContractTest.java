package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowmill.Generated;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every format and codec gives independent readers the values and types of the batches. */
class FormatContractTest {
  private static Connection duckDb;

  @TempDir Path dir;

  @BeforeAll
  static void open() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterAll
  static void close() throws SQLException {
    duckDb.close();
  }

  static Stream<Format> formats() {
    Stream<Format> some =
        Stream.of(
            Csv.DEFAULT,
            Csv.TABS,
            new Csv(";", "NULL", false),
            new Csv("1", "0", true),
            new JsonLines(),
            Csv.DEFAULT.compressed(Codec.GZIP),
            Csv.TABS.compressed(Codec.ZSTD),
            new JsonLines().compressed(Codec.GZIP),
            new JsonLines().compressed(Codec.ZSTD),
            Arrow.STREAM,
            Arrow.FILE,
            new Arrow(false, Codec.ZSTD));
    return Stream.concat(
        some,
        Stream.of(Codec.values()).flatMap(codec -> Stream.of(new Parquet(codec), new Avro(codec))));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void randomTablesAreReadBack(Format format) throws Exception {
    Random random = new Random(format.toString().hashCode());
    assertReadBack(
        format,
        RandomSpecs.selection(
            900, RandomSpecs.SCALARS.stream().map(keys -> "{nulls: 10%, " + keys + "}").toList()));
    assertReadBack(format, RandomSpecs.selection(0, List.of("int")));
    for (int trial = 0; trial < 12; trial++) {
      assertReadBack(format, RandomSpecs.selection(random));
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void manyBlocksAreReadBackAndTheirBytesRepeatOnAnyThreadsAndStrategy(Format format)
      throws Exception {
    Selection selection =
        RandomSpecs.selection(
            40_000,
            List.of(
                "{type: string, length: 90, cardinality: 9000, distribution: zipf, nulls: 5%}",
                "{type: array, size: 2, of: {type: double, cardinality: 9}}", "long"));
    Path file = assertReadBack(format, selection);
    ByteArrayOutputStream again = new ByteArrayOutputStream();
    Resources tables =
        Resources.holding(
            new MappingPlanner(MappingStrategy.SIDE_INPUT, 1 << 30)
                .choose(List.of(TableSlice.of(selection)), 1)
                .held());
    new FileEncoder(new TableGenerator(TableSlice.of(selection), tables), FormatSettings.of(format))
        .writeFile(selection.rows(), 1, ByteSink.to(Channels.newChannel(again)));
    assertThat(file).hasBinaryContent(again.toByteArray());
  }

  @ParameterizedTest
  @MethodSource("formats")
  void anAwkwardNameIsKeptOrRefusedByName(Format format) throws Exception {
    Selection selection = Selection.of(Generated.table(3, "'größe, \"in\" m.': int, b: int"));
    if (format instanceof Avro) {
      assertThatThrownBy(() -> FormatSettings.of(format).check(TableSlice.of(selection)))
          .hasMessageContaining("'größe, \"in\" m.'");
    } else {
      assertReadBack(format, selection);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {values: [a, "b,c"]}                       | the value 'b,c' of column c0 holds the separator
          {values: ["b\\nc"]}                         | holds a line break
          {values: [a, ""], nulls: 1%}               | the value '' of column c0 would look like a null
          {type: array, of: {values: ["a\\x02"]}}     | one of Pig's delimiters
          {template: "{k},"}                         | the separator ',' can occur
          {type: string, length: {min: 0, max: 1}}   | could look like a null
          {type: struct, fields: {a: int}}           | holds a struct
          {faker: address.fullAddress}               | holds the separator
          """)
  void pigTextRefusesWhatItCannotHold(String column, String fault) {
    assertThatThrownBy(() ->
            FormatSettings.of(new PigText(","))
                .check(TableSlice.of(RandomSpecs.selection(1, List.of(column)))))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {colspec: "s:2:2756:u:0"}                   | NA   | true
          {type: string, length: {min: 1, max: 9}}    | NULL | true
          {type: string, length: 4, cardinality: 7M}  | NULL | true
          {pattern: "??"}                             | NA   | true
          {type: bytes, length: 1, cardinality: 256}  | 0a   | true
          {colspec: "s:4:1000:u:9"}                   | NULL | false
          {colspec: "s:20:1B:u:9"}                    | NULL | false
          {pattern: "?#"}                             | NA   | false
          {type: string, length: 2}                   | \\N   | false
          """)
  void pigTextRefusesRandomLettersThatCanSpellTheNull(
      String column, String nullText, boolean isRefused) {
    Throwable refusal =
        catchThrowable(() ->
            FormatSettings.of(new PigText(",", nullText))
                .check(TableSlice.of(RandomSpecs.selection(1, List.of(column)))));
    assertThat(refusal != null && refusal.getMessage().contains("could look like a null"))
        .as("%s", refusal)
        .isEqualTo(isRefused);
  }

  @Test
  void aNullThatWouldBeABlankLineIsRefused() throws Exception {
    Selection selection = RandomSpecs.selection(99, List.of("{type: int, nulls: 50%}"));
    for (Format format :
        List.of(Csv.DEFAULT, Csv.TABS.compressed(Codec.GZIP), new Csv(",", " ", false))) {
      assertThatThrownBy(() -> FormatSettings.of(format).check(TableSlice.of(selection)))
          .hasMessageContaining("--null NULL");
    }
    assertReadBack(new Csv(",", "NULL", true), selection);
  }

  private Path assertReadBack(Format format, Selection selection) throws Exception {
    TableGenerator table = TableGenerator.of(selection);
    Path file = Readers.write(dir, format, table);
    Map<String, List<Object>> columns = Generated.columns(selection);
    List<Object> expected =
        Readers.plainRows(Generated.rows(columns, columns.keySet().toArray(String[]::new)));
    List<Object> read =
        Readers.plainRows(Readers.read(duckDb, format, file, table.slice().columns()));
    assertThat(read).hasSameSizeAs(expected);
    for (int row = 0; row < read.size(); row++) {
      assertThat(read.get(row)).as("row %d", row).isEqualTo(expected.get(row));
    }
    return file;
  }

  /**
   * The kept rows come in a few dense runs, so that some blocks have none and one has far more than
   * the sample suggests.
   */
  @Test
  void aTableThatLeavesMostRowsOutHasTheOthersInEveryFormat(@TempDir Path folder) throws Exception {
    Spec spec =
        Generated.spec(
            "tables: {t: {rows: 3M, where: 'id BETWEEN 1500300 AND 1500309 OR id BETWEEN 2000300 AND 2000399', columns: {id: {type: int, sequence: true}, s: {type: string, length: 300K}}}}");
    TableGenerator table = TableGenerator.of(Selection.of(spec));
    try (Connection reader = DriverManager.getConnection("jdbc:duckdb:")) {
      for (Format format :
          List.of(
              Parquet.DEFAULT, Avro.DEFAULT, Arrow.FILE, new JsonLines().compressed(Codec.ZSTD))) {
        assertThat(
                Readers.read(
                    reader, format, Readers.write(folder, format, table), table.slice().columns()))
            .map(row -> row.get(0))
            .containsExactlyElementsOf(
                IntStream.concat(
                        IntStream.range(1_500_300, 1_500_310),
                        IntStream.range(2_000_300, 2_000_400))
                    .boxed()
                    .toList());
      }
    }
  }
}
