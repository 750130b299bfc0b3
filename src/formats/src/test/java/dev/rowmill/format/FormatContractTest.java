package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.write.OrderedStream;
import dev.rowmill.internal.write.RangeEncoder;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Selection;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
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
    Stream<Format> texts =
        Stream.of(
            Csv.DEFAULT,
            Csv.TABS,
            new Csv(";", "NULL", false),
            new Csv("1", "0", true),
            new JsonLines(),
            Csv.DEFAULT.compressed(Codec.GZIP),
            Csv.TABS.compressed(Codec.ZSTD),
            new JsonLines().compressed(Codec.GZIP),
            new JsonLines().compressed(Codec.ZSTD));
    return Stream.concat(
        texts,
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
                .choose(List.of(selection), 1)
                .held());
    new RangeEncoder(new TableGenerator(selection, tables), format)
        .writeFile(selection.rows(), ByteSink.to(Channels.newChannel(again)));
    assertThat(file).hasBinaryContent(again.toByteArray());
  }

  @ParameterizedTest
  @MethodSource("formats")
  void anAwkwardNameIsKeptOrRefusedByName(Format format) throws Exception {
    Selection selection = Selection.of(Generated.table(3, "'größe, \"in\" m.': int, b: int"));
    if (format instanceof Avro) {
      assertThatThrownBy(() -> format.check(new TableGenerator(selection)))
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
    assertThatThrownBy(
            () ->
                new PigText(",")
                    .check(new TableGenerator(RandomSpecs.selection(1, List.of(column)))))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining(fault);
  }

  private Path assertReadBack(Format format, Selection selection) throws Exception {
    Path file = Files.createTempFile(dir, "part", format.extension());
    TableGenerator table = Generated.generator(selection);
    format.check(table);
    try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      OrderedStream.write(List.of(table), format, 3, ByteSink.to(out));
    }
    Map<String, List<Object>> columns = Generated.columns(selection);
    List<Object> expected =
        Readers.plainRows(Generated.rows(columns, columns.keySet().toArray(String[]::new)));
    List<Object> read = Readers.plainRows(read(format, file, table.columns()));
    assertThat(read).hasSameSizeAs(expected);
    for (int row = 0; row < read.size(); row++) {
      assertThat(read.get(row)).as("row %d", row).isEqualTo(expected.get(row));
    }
    return file;
  }

  private List<List<Object>> read(Format format, Path file, Map<String, Vector> columns)
      throws Exception {
    if (format instanceof Compressed compressed) {
      Path plain = Files.createTempFile(dir, "plain", "");
      Process program =
          new ProcessBuilder(
                  compressed.codec() == Codec.GZIP ? "gzip" : "zstd", "-dc", file.toString())
              .redirectOutput(plain.toFile())
              .start();
      assertThat(program.waitFor()).isZero();
      return read(compressed.text(), plain, columns);
    }
    if (format instanceof Avro) {
      return Readers.avro(file);
    }
    if (format instanceof Parquet) {
      assertThat(
              Readers.query(duckDb, "DESCRIBE FROM read_parquet('" + file + "')").stream()
                  .map(row -> row.get(0)))
          .containsExactlyElementsOf(columns.keySet());
      return Readers.query(duckDb, "FROM read_parquet('" + file + "')");
    }
    if (format instanceof JsonLines) {
      assertThat(Readers.query(duckDb, "SELECT count(*) FROM read_ndjson_objects('" + file + "')"))
          .containsExactly(List.of((long) Files.readAllLines(file).size()));
      return Files.readAllLines(file).stream()
          .<List<Object>>map(
              line ->
                  new ArrayList<>(
                      ((Map<?, ?>) Readers.fromText(line, new StructVector(columns, 1))).values()))
          .toList();
    }
    Csv csv = (Csv) format;
    List<Vector> vectors = List.copyOf(columns.values());
    String types =
        IntStream.range(0, vectors.size())
            .mapToObj(i -> "c" + i + ": 'VARCHAR'")
            .collect(Collectors.joining(", "));
    List<List<Object>> lines =
        Readers.query(
            duckDb,
            "FROM read_csv('%s', auto_detect = false, header = false, new_line = '\\n', delim = '%s', nullstr = '%s', allow_quoted_nulls = false, quote = '\"', escape = '\"', columns = {%s})"
                .formatted(file, csv.separator(), csv.nullText(), types));
    if (csv.hasHeader()) {
      assertThat(lines.remove(0)).containsExactlyElementsOf(columns.keySet());
    }
    return lines.stream()
        .map(
            line ->
                IntStream.range(0, vectors.size())
                    .mapToObj(i -> Readers.fromText((String) line.get(i), vectors.get(i)))
                    .toList())
        .toList();
  }
}
