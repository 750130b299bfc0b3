package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The input of -i: which files a glob names, and where their rows end. */
class InputRowsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f[^a]        | f* fb fc
          f[!a-b]      | f* fc
          f[a-b]       | fa fb
          f?           | f* fa fb fc
          f{c,{a,x}}   | fa fc
          {d/e,f}a     | d/ea fa
          {./fa,f[ab]} | fa fb
          f\\*          | f*
          */*          | d/ea
          """)
  void globsAreHadoops(String glob, String names) throws IOException {
    Files.createDirectory(dir.resolve("d"));
    for (String name : List.of("fa", "fb", "fc", "f*", "d/ea", "d/_log", "d/.crc")) {
      Files.createFile(dir.resolve(name));
    }
    assertThat(match(glob))
        .map(file -> dir.relativize(Path.of(file.location())).toString())
        .containsExactly(names.split(" "));
  }

  @Test
  void aListSplitsOutsideBracesAndABrokenGlobIsNamed() {
    assertThat(Globs.splitList("a[,],b{c,{d,e}},f\\,g"))
        .containsExactly("a[,]", "b{c,{d,e}}", "f\\,g");
    assertThatThrownBy(() -> match("f[a")).hasMessageContaining("a [ is not closed");
    assertThatThrownBy(() -> match("f{a")).hasMessageContaining("a { is not closed");
    assertThatThrownBy(() -> match("{a,b}".repeat(40)))
        .hasMessageContaining("the alternatives of a glob");
  }

  /** The larger files span several threads' segments, some of which start inside quotes. */
  @ParameterizedTest
  @CsvSource({"50, true", "400000, true", "400000, false"})
  void quotedRecordsAreKeptWholeAndBlankLinesAreNoRows(int count, boolean spansLines)
      throws IOException {
    Random random = new Random(count);
    List<String> fields =
        List.of(
            "plain text that is long enough to fill a few segments",
            "27\" wide",
            "\"a,\"\"b\"\"\"",
            "",
            "\"\"",
            spansLines
                ? "\"x\n\n\"\"\r\n,\"\"y\"\"" + "\nmore".repeat(40) + "\""
                : "z".repeat(200));
    List<String> records = new ArrayList<>();
    StringBuilder text = new StringBuilder("\uFEFF\n\"na\nme\",n\r\n");
    for (int i = 0; i < count; i++) {
      records.add(fields.get(random.nextInt(fields.size())) + "," + i);
      text.append(records.get(i)).append(List.of("\n", "\r\n", "\n \n").get(random.nextInt(3)));
    }
    Files.writeString(dir.resolve("in.csv"), text);
    Values.Lines input = read("in.csv", ",", true, true);
    assertThat(new InputFiles().of(input).header()).isEqualTo("\"na\nme\",n");
    assertThat(rows(input).equals(records)).isTrue();
  }

  @Test
  void pigTextKeepsItsBlankLinesAndHasQuotesOnlyWithCommas() throws IOException {
    Files.writeString(dir.resolve("in"), "\"a\n\nb\"\n\nc\n");
    assertThat(rows(read("in", ",", false, false))).containsExactly("\"a\n\nb\"", "", "c");
    assertThat(rows(read("in", "\t", false, false))).containsExactly("\"a", "", "b\"", "", "c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a,b/1,2/3,"x/4,5 | a,b/6,7 | the quote that opens on line 3 is never closed
          a;b/1;2          | a;b/3;4 | add -s ';'
          Sales/a,b/1,2    | Sales   | remove any title above the header
          Sales,,/a,b,c    | a,b/3,4 | remove any title above the header
          a,b/1,2/3/4,5    | a,b/3,4 | line 3 has 1 fields and the header 2
          a,b/1,"x/2,3" y  | a,b/3,4 | line 2 closes in the middle of a later line's field
          n;EUR, net/x;1,5 | a,b/3,4 | add -s ';'
          a,b/1,2          | b,a/3,4 | 2.csv has another header
          """)
  void anInputThatWouldBeMisreadIsRefused(String first, String second, String cause)
      throws IOException {
    Files.writeString(dir.resolve("1.csv"), first.replace('/', '\n'));
    Files.writeString(dir.resolve("2.csv"), second.replace('/', '\n'));
    assertThatThrownBy(() -> rows(read("*.csv", ",", true, true))).hasMessageContaining(cause);
  }

  @Test
  void aFingerprintIsTheChecksumOfTheLinesInHoweverManyChunks() throws IOException {
    byte[] lines =
        IntStream.range(0, 500_000)
            .mapToObj(line -> line + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("in.gz")))) {
      out.write(lines);
    }
    CRC32C expected = new CRC32C();
    expected.update(lines);
    FileIndex file = new InputFiles().of(read("in.gz", "\t", false, false)).files().get(0);
    assertThat(file.chunks()).hasSizeGreaterThan(2);
    assertThat(Fingerprint.of(file, ""))
        .isEqualTo(
            new Fingerprint(
                dir + "/in.gz",
                Files.size(dir.resolve("in.gz")),
                "%08x".formatted(expected.getValue())));
  }

  private Values.Lines read(String glob, String separator, boolean isCsv, boolean hasHeader) {
    return new Values.Lines(
        match(glob).stream().map(Storage.Status::location).toList(), separator, isCsv, hasHeader);
  }

  private List<Storage.Status> match(String glob) {
    return new FilePattern(Location.parse(dir + "/" + glob)).match();
  }

  private static List<Object> rows(Values.Lines input) {
    Table table =
        new Table("t", new InputFiles().of(input).count(), List.of(new Column("line", input, 0)));
    return Generated.columns(Spec.of(0, table), "t").get("line");
  }
}
