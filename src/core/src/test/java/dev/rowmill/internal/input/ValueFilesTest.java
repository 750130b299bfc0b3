package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.Generated;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueFilesTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s:0 | b a;c é | b a;c é",
        "i:0 | 7;-2147483648 | 7;-2147483648",
        "l:0 | +9; 1_000 | 9;1000",
        "f:0 | 0.1;1E10 | 0.1;1.0E10",
        "d:0 | 1e-300;3 | 1.0E-300;3.0"
      })
  void aMappingFileGivesEachKeyItsValueAlsoInABag(String type, String given, String read)
      throws IOException {
    List<String> values = List.of(given.split(";"));
    Path file = write("map", "\uFEFF1\t" + values.get(1) + "\r\n\r\n0\t" + values.get(0));
    List<Object> keys = colspec("bi:0:2:z:0");
    assertThat(colspec("b" + type + ":2:z:0:" + file).toString())
        .isEqualTo(
            keys.stream()
                .map(bag ->
                    ((List<?>) bag)
                        .stream().map(key -> List.of(read.split(";")).get((Integer) key)).toList())
                .toList()
                .toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s | 0=a;2=c          | line 3: the file ends, but the key 1 is missing
          s | 0=a;1=b;1=c      | line 3: the key 1 stands on an earlier line too
          s | 0=a;1=b;2=c;;0=d | line 5: the key 0 stands on an earlier line too
          s | 0=a;3=b;2=c      | line 2: the key 3 is out of range
          s | 0=a;-1=b;2=c     | line 2: the key -1 is out of range
          s | key=value;0=a    | line 1: the key 'key' is not a whole number
          s | 0=a;1,b          | line 2: expected a key, a tab and a value
          i | 0=1;1=3000000000 | line 2: '3000000000' is outside the type int
          l | 0=1;1=1.5        | line 2: '1.5' is not a whole number
          d | 0=NaN            | line 1: 'NaN' is not a number
          f | 0=1e39           | line 1: '1e39' is outside the type float
          f | 0=1e-50          | line 1: '1e-50' is too near 0 for the type float
          """)
  void aFaultInAMappingFileNamesItsLine(String type, String lines, String fault)
      throws IOException {
    Path file = write("map", lines.replace('=', '\t').replace(';', '\n') + "\n");
    assertThatThrownBy(() -> colspec(type + ":0:3:u:0:" + file))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining(file + ", " + fault);
  }

  @Test
  void linesAreCountedAcrossChunksAndRuns() throws IOException {
    int keys = 1_000_000;
    Path file =
        Files.write(
            dir.resolve("map"),
            LongStream.range(0, keys)
                .mapToObj(line -> (line == 900_000 ? 17 : line) + "\t" + "v".repeat(30))
                .toList());
    assertThatThrownBy(() -> colspec("s:0:" + keys + ":u:0:" + file))
        .hasMessageContaining("line 900001: the key 17 stands on an earlier line too");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "city,zip,people\n\"Bern, BE\",3000,9\n\"Zü\"\"rich\n2\",8000,1\n",
        "\uFEFFCity;ZIP ;People\r\nBern, BE;3000;9\r\n;;\r\n\r\n\"Zü\"\"rich\n2\";8000;1.0",
        "Cities\n\nsep=\tx\npeople\tzip\tcity\t\n9\t 3000\tBern, BE\t\n1\t8000\t\"Zü\"\"rich\n2\"\n"
      })
  void aCsvFileGivesItsFieldsAndWeightsHoweverItWasSaved(String text) throws IOException {
    write("cities.csv", text);
    Map<String, List<Object>> columns =
        spec(
            20_000,
            "city: {file: cities.csv, field: city, weights: people}, zip: {file: cities.csv, field: zip, type: int, follows: city}");
    Map<Object, Long> counts = Generated.counts(Generated.rows(columns, "city", "zip"));
    assertThat(counts).containsOnlyKeys(List.of("Bern, BE", 3000), List.of("Zü\"rich\n2", 8000));
    assertThat(counts.get(List.of("Bern, BE", 3000)) / 2e4).isCloseTo(0.9, within(0.01));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
          id,tags/1,red/3,news|tags|misc/4,a|b|c = red~news|tags|misc~a|b|c
          id,tags/1,"no; tags; given"            = no; tags; given
          tags/red/news|tags|misc/blue           = red~news|tags|misc~blue
          Tags//id;tags/1;red                    = red
          tags/red/""//blue                      = red~~blue
          """)
  void noRecordIsTakenForTheHeaderOrLost(String lines, String values) throws IOException {
    write("v.csv", lines.replace('/', '\n'));
    List<String> expected = List.of(values.split("~"));
    assertThat(spec(expected.size(), "c: {file: v.csv, field: tags, sequence: true}").get("c"))
        .isEqualTo(expected);
  }

  @Test
  void aFieldCanHaveNoName() throws IOException {
    write("v.csv", ",b\nx,1\ny,2\n");
    Spec spec = Generated.table(2, "c: {file: '" + dir + "/v.csv', field: '', sequence: true}");
    assertThat(Generated.columns(Generated.spec(SpecFile.toYaml(spec)), "t").get("c"))
        .containsExactly("x", "y");
  }

  @Test
  void whatIsNotTextIsRefusedWhateverItsName() throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("zipped")))) {
      out.write('a');
    }
    Files.writeString(dir.resolve("wide"), "abc\n", UTF_16LE);
    assertThatThrownBy(() -> spec(1, "c: {file: zipped}")).hasMessageContaining("it is not text");
    assertThatThrownBy(() -> spec(1, "c: {file: wide}")).hasMessageContaining("it is UTF-16");
  }

  @Test
  void quotedLineBreaksDoNotSplitARecordAcrossChunks() throws IOException {
    List<String> values =
        IntStream.range(0, 150_000).mapToObj(i -> "line\n".repeat(20) + i).toList();
    write(
        "long.csv",
        "size,text\n"
            + values.stream()
                .map(value -> "5\" disk,\"" + value + "\"\n")
                .collect(Collectors.joining()));
    assertThat(spec(values.size(), "c: {file: long.csv, field: text, sequence: true}").get("c"))
        .isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a,b/1,2/3,4,5   | field: b                | line 3: this record has 3 fields, but the header has 2
          a,b/1,2/3       | field: b                | line 3: this record has 1 fields
          a,b/1,"2/3,4    | field: b                | the quote that opens on line 2 is never closed
          a,bee/1,2       | field: be               | has no field 'be'; did you mean 'bee'?
          a;b/1;2,5       | field: b, type: double  | line 2: '2,5' has a comma
          a,b/1,2/3,2     | field: b, unique: true  | line 3: this value stands on an earlier line too
          a,b/1,-2        | field: a, weights: b    | line 2: a weight cannot be negative
          a,b             | field: a                | holds no values
          a,b/1,2         | nulls: 1%               | name the field
          """)
  void aFaultInACsvFileNamesItsCause(String lines, String keys, String fault) throws IOException {
    write("v.csv", lines.replace('/', '\n'));
    assertThatThrownBy(() -> spec(1, "c: {file: v.csv, " + keys + "}"))
        .hasMessageContaining("spec.yaml:1: t.c: ")
        .hasMessageContaining(fault);
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1, 'line 2: this is not UTF-8'",
    "UTF-16, it is UTF-16",
    "x-UTF-16LE-BOM, it is UTF-16"
  })
  void anotherEncodingIsRefused(String encoding, String fault) throws IOException {
    Files.write(dir.resolve("v.txt"), "a\né\n".getBytes(Charset.forName(encoding)));
    assertThatThrownBy(() -> spec(1, "c: {file: v.txt}")).hasMessageContaining(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a;n/x;330.000/y;950 | line 2: '330.000' has a point, which could mark thousands or decimals
          a;n/x;7/y;1.234     | line 3: '1.234' has a point
          n/330.000/950       | line 2: '330.000' has a point
          a,n/x,1.500/y,950   | line 2: '1.500' has a point
          a;n/x;1.234.567     | points between its thousands
          a;n/x;330.000/y;0.25 | [330.0, 0.25]
          a,n/x,1.500/y,2.250 | [1.5, 2.25]
          a,n/x,1.125/y,2     | [1.125, 2.0]
          """)
  void aPointThatCouldGroupThousandsIsRefusedUnlessTheFileShowsItsMeaning(
      String lines, String outcome) throws IOException {
    write("v.csv", lines.replace('/', '\n'));
    String column = "c: {file: v.csv, field: n, type: double, sequence: true}";
    if (outcome.startsWith("[")) {
      assertThat(spec(2, column).get("c")).hasToString(outcome);
    } else {
      assertThatThrownBy(() -> spec(2, column)).hasMessageContaining(outcome);
    }
  }

  private List<Object> colspec(String colspec) {
    return Generated.columns(Colspecs.parse(1, 20, List.of(colspec)), Colspecs.TABLE).get("c1");
  }

  private Map<String, List<Object>> spec(int rows, String columns) throws IOException {
    return Generated.columns(
        SpecFile.read(
                write("spec.yaml", "tables: {t: {rows: " + rows + ", columns: {" + columns + "}}}")
                    .toString())
            .spec(),
        "t");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }
}
