package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** preview, explain and the page of stats. */
@Tag("slow")
class ReportsIT {
  @TempDir Path dir;

  @Test
  void aPreviewShowsTheRowsThatGenerateWrites() throws Exception {
    Files.write(
        dir.resolve("map"), IntStream.range(0, 5000).mapToObj(key -> key + "\tv" + key).toList());
    String job = "-r 1T -e 5 --range 999999999980:1T l:1:1T:u:30 s:9:1B:z:0 s:0:5000:u:0:map";

    assertThat(
            InProcess.rowmill(dir, "preview " + job)
                .succeeded()
                .out()
                .lines()
                .skip(4)
                .map(line -> line.strip().replaceAll(" +", ",")))
        .hasSize(20)
        .containsExactlyElementsOf(
            InProcess.rowmill(dir, "-s , --null NULL " + job).succeeded().out().lines().toList());
  }

  @Test
  void aPreviewIsAlignedAndCutWhateverItsCharacters() throws Exception {
    Files.writeString(
        dir.resolve("s.yaml"),
        """
        seed: 1
        tables:
          t:
            rows: 4
            columns:
              text: {values: [日本語, "a\\n\\e", 'NULL', a value that is far too long], sequence: true}
              n: {type: int, sequence: true}
              none: {type: int, nulls: 100%}
        """);

    Exit exit =
        Program.run(
            dir,
            Map.of("JAVA_OPTS", "-Drowmill.terminal.stdout=true -Drowmill.terminal.columns=26"),
            Program.command(Program.LAUNCHER, "preview s.yaml"));

    assertThat(exit.out())
        .isEqualTo(
            """
            t: rows 0:4 of 4, seed 1
            text               n  none
            string           int  int?
            ---------------  ---  ----
            日本語             0  NULL
            a\\n\\u001b          1  NULL
            "NULL"             2  NULL
            a value that i…    3  NULL
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pig",
        "csv",
        "tsv --compression gzip",
        "jsonl --compression zstd",
        "parquet",
        "avro"
      })
  void explainTellsTheSizeWithinFivePercent(String format) throws Exception {
    String job =
        "-r 240K -e 1 -m 3 -f out --format "
            + format
            + " l:1:1B:u:0 s:12:50K:z:10 d:1:1K:z:0 bi:1:50:u:20";

    Matcher total =
        Pattern.compile(
                "Total: 240,000 rows in 3 parts, about ([\\d.]+) MB, seed 1; there are .* free at out")
            .matcher(InProcess.rowmill(dir, "explain " + job).succeeded().out());

    assertThat(total.find()).isTrue();
    assertThat(dir).isEmptyDirectory();
    InProcess.rowmill(dir, job).succeeded();
    assertThat(Double.parseDouble(total.group(1)) * 1e6)
        .isCloseTo(
            (double)
                Folders.names(dir.resolve("out")).stream()
                    .filter(name -> name.startsWith("part-"))
                    .mapToLong(name -> dir.resolve("out").resolve(name).toFile().length())
                    .sum(),
            Percentage.withPercentage(5));
  }

  @Test
  void explainGivesEachStrategyItsReason() throws Exception {
    String colspecs = String.join(" ", Inputs.colspecsWithFiles(dir));

    assertThat(
            InProcess.rowmill(dir, "explain -r 5 -m 1 -f out --mapping-memory 100KB " + colspecs)
                .succeeded()
                .out())
        .contains("no room for it in 100.0 kB", "fits in 100.0 kB", "computed: needs no table");
  }

  @Test
  void thePageKeepsMarkupAsText() throws Exception {
    Files.writeString(
        dir.resolve("s.yaml"),
        "tables: {<u>t: {rows: 9, columns: {'<b>\"c': {values: ['<script>x</script>']}}}}");

    InProcess.rowmill(dir, "stats s.yaml --html page.html").succeeded();

    assertThat(dir.resolve("page.html"))
        .content()
        .contains("&lt;u&gt;t", "&lt;b&gt;&quot;c", "&lt;script&gt;x")
        .doesNotContain("<u>", "<b>", "<script", "http:", "https:");
  }

  @Test
  void aFigureThatWouldNotFitIsLeftOutWithItsReason() throws Exception {
    Exit exit =
        Program.run(
            dir,
            Map.of("JAVA_OPTS", "-Xmx32m"),
            Program.command(Program.LAUNCHER, "stats --json -r 4M s:200:1T:u:0"));

    assertThat(exit.succeeded().out())
        .contains("\"min\"", "more than 256 passes")
        .doesNotContain("distinct");
  }
}
