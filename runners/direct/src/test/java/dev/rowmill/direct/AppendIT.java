package dev.rowmill.direct;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** -i and mapping files, through the real launcher. */
@Tag("slow")
class AppendIT {
  private static final String FIRST = "s:30:1B:u:5 l:1:99:z:0";
  private static final String ADDED = "bs:5:99:z:20 d:1:9:u:0";

  @TempDir Path dir;

  @BeforeAll
  static void build() throws Exception {
    Program.rowmill(Program.CHECKOUT, "--version").succeeded();
  }

  /** A script turns the file "first", which is many chunks long, into the input. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          cp first in                                                                               ; in
          (printf '\\357\\273\\277' && sed 's/$/\\r/' first | head -c -2) >in                         ; in
          cp first.gz in.gz                                                                         ; in.gz
          mkdir in && split -n l/3 first in/ && touch in/aa0 && echo x | tee in/_log >in/.crc       ; in
          true                                                                                      ; first.zst
          split -n l/4 first in- && truncate -s -1 in-aa && echo x >in.other                        ; in-*
          split -n l/4 first in- && echo x >in-az                                                   ; in-aa,in-a{[^acdz],{c,d}}
          """)
  void appendingGivesWhatGeneratingAllColumnsAtOnceDoes(String script, String input)
      throws Exception {
    InProcess.rowmill(dir, "-r 150001 -e 3 -f first " + FIRST).succeeded();
    if (input.matches(".*\\.(gz|zst)")) {
      Program.rowmill(
              dir, "-r 150001 -e 3 -f first" + input.substring(input.indexOf('.')) + " " + FIRST)
          .succeeded();
    }
    Program.run(dir, Map.of(), List.of("bash", "-c", script)).succeeded();
    String expected = Folders.streamDigest(dir, "-r 150001 -e 3 " + FIRST + " " + ADDED);

    assertThat(Folders.streamDigest(dir, "-e 3 -i " + input + " " + ADDED)).isEqualTo(expected);
    InProcess.rowmill(dir, "-e 3 -m 7 -f out -i " + input + " " + ADDED).succeeded();
    assertThat(Folders.parts(dir.resolve("out"))).hasSize(7);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out")))).isEqualTo(expected);
  }

  @Test
  void linesAreKeptByteForByteAndNoLinesGiveNoRows() throws Exception {
    String lines = "café \"ÿ\u0000\n\na\rb\n" + "x".repeat(3_000_000) + "\n";
    Files.writeString(dir.resolve("in"), lines, ISO_8859_1);
    InProcess.rowmill(dir, "-i in -s , -f out.txt i:1:1:u:0").succeeded();
    assertThat(Files.readString(dir.resolve("out.txt"), ISO_8859_1))
        .isEqualTo(lines.replace("\n", ",0\n"));

    Files.writeString(dir.resolve("in"), "\uFEFF");
    assertThat(InProcess.rowmill(dir, "-i in i:1:1:u:0").succeeded().out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -i in/a -f in/a                     | is, or would lie inside, the input
          -i in -f in/b                       | is, or would lie inside, the input
          -i in/* -f link/b -m 1              | is, or would lie inside, the input
          -i in/a -f in -m 1 --overwrite      | holds the input
          -r 1 -f link/a s:1:1:u:0:in/a       | is the input
          -r 1 -s x s:1:1:u:0:in/a            | in/a, line 1: the value 'text' of column c1 holds the separator
          -r 1 --mapping-memory 1 s:1:1:u:0:in/a | add --runner=FlinkRunner
          -r 1M -m 1 -f out --mapping join s:1000:1M:u:0 | add --runner=FlinkRunner
          """)
  void aRequestThatWouldHarmOrCannotHoldItsInputIsRefused(String arguments, String cause)
      throws Exception {
    Path input =
        Files.writeString(Files.createDirectory(dir.resolve("in")).resolve("a"), "0\ttext\n");
    Files.createSymbolicLink(dir.resolve("link"), Path.of("in"));

    Exit exit =
        Program.run(
            dir,
            Map.of("JAVA_OPTS", "-Xmx256m"),
            Program.command(Program.LAUNCHER, arguments + " i:1:5:u:0"));

    assertThat(exit.err()).contains(cause).hasLineCount(1);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(input).hasContent("0\ttext\n");
    assertThat(Folders.names(dir)).containsExactly("in", "link");
    assertThat(Folders.names(dir.resolve("in"))).containsExactly("a");
  }

  @Test
  void csvKeepsItsRecordsWholeAndItsHeaderGetsTheNewNames() throws Exception {
    Files.writeString(dir.resolve("in.csv"), "n,\"a,b\"\r\n2,5\" disk\r\n\r\n3,\"x\ny\"\r\n\r\n");
    String rows = "2,5\" disk,0\n3,\"x\ny\",0\n";
    Exit undecided = InProcess.rowmill(dir, "-i in.csv --format csv i:1:1:u:0");
    assertThat(undecided.err()).contains("--header", "--no-header").hasLineCount(1);
    assertThat(undecided.code()).isEqualTo(2);
    for (String format : List.of("--format csv", "-s ,")) {
      assertThat(InProcess.rowmill(dir, "-i in.csv --header i:1:1:u:0 " + format).succeeded().out())
          .isEqualTo("n,\"a,b\",c3\n" + rows);
      assertThat(
              InProcess.rowmill(dir, "-i in.csv --no-header i:1:1:u:0 " + format).succeeded().out())
          .isEqualTo("n,\"a,b\",0\n" + rows);
    }
    Files.writeString(dir.resolve("c3.csv"), "a,c3\n1,2\n");
    assertThat(InProcess.rowmill(dir, "-i c3.csv -s , --header i:1:1:u:0").err())
        .contains("has a column 'c3' already");
    InProcess.rowmill(dir, "-i in.csv --format csv --header -m 2 -f out i:1:1:u:0").succeeded();
    assertThat(dir.resolve("out/part-00001.csv")).hasContent("n,\"a,b\",c3\n3,\"x\ny\",0\n");
  }

  @Test
  void theOriginalsFlagsWorkOrSayThatTheyHaveNoEffect() throws Exception {
    Exit exit =
        Program.rowmill(
                dir,
                "-libjars a.jar,b.jar -jt local -conf site.xml -D a=b -m 0 -rows 2 -f out i:1:1:u:0")
            .succeeded();
    assertThat(exit.err())
        .containsOnlyOnce("-libjars")
        .contains("-libjars, -jt", "-D, -conf and -fs have no effect");
    assertThat(dir.resolve("out")).hasContent("0\n0\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"\"|pig", "😀|pig", "😀|csv"})
  void anySeparatorWillDoWithOrWithoutAHeader(String separator, String format) throws Exception {
    Files.writeString(dir.resolve("lines"), "a;b\nc;d\n".replace(";", separator));
    String command = "-i lines --format " + format + " -s " + separator + " i:1:1:u:0 ";
    assertThat(InProcess.rowmill(dir, command + "--no-header").succeeded().out())
        .isEqualTo("a;b;0\nc;d;0\n".replace(";", separator));
    assertThat(InProcess.rowmill(dir, command + "--header").succeeded().out())
        .isEqualTo("a;b;c3\nc;d;0\n".replace(";", separator));
  }
}
