package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import dev.rowmill.format.Parquet;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Selection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spec files, through the real launcher. */
@Tag("slow")
class SpecIT {
  @TempDir Path dir;

  @BeforeEach
  void writeSpec() throws Exception {
    InProcess.rowmill(dir, "--version").succeeded();
    Inputs.writeSpec(Files.createDirectory(dir.resolve("specs")));
  }

  @Test
  void aSpecIsAFolderOfTablesAndOneTableIsTheSameAsAStream() throws Exception {
    rowmill("-f out --scale 2 --file-size 100KB").succeeded();
    assertThat(Folders.names(dir.resolve("out")))
        .containsExactly(
            "_SUCCESS", "_manifest.json", "nobody", "orders", "people", "stops", "visits");
    assertThat(dir.resolve("out/nobody/part-00000.csv")).hasContent("name\n");
    List<String> stream =
        rowmill("--table orders --rows people=600").succeeded().out().lines().toList();
    List<String> joined = new ArrayList<>(stream.subList(0, 1));
    for (String part : Folders.names(dir.resolve("out/orders"))) {
      List<String> lines = Files.readAllLines(dir.resolve("out/orders").resolve(part));
      assertThat(lines).startsWith(stream.get(0));
      joined.addAll(lines.subList(1, lines.size()));
    }
    assertThat(joined).hasSize(2701).isEqualTo(stream);
    assertThat(rowmill("-f out --scale 2 --file-size 100KB --resume").succeeded().err())
        .startsWith("Wrote 0 rows");
  }

  @Test
  void theNameOfAFileSetsItsFormatAndOnlyOverwriteReplacesIt() throws Exception {
    rowmill("--table people -f p.zstd.parquet").succeeded();
    byte[] parquet =
        Inputs.stream(
            Selection.of(SpecFile.read(dir + "/specs/spec.yaml").spec(), "people"),
            new Parquet(Codec.ZSTD));
    assertThat(rowmill("--table people -e 1 -f p.zstd.parquet"))
        .isEqualTo(
            new Exit(2, "", "rowmill: 'p.zstd.parquet' exists; add --overwrite to replace it\n"));
    assertThat(dir.resolve("p.zstd.parquet")).hasBinaryContent(parquet);
    rowmill("--table people -e 1 -f p.zstd.parquet --overwrite").succeeded();
    assertThat(Files.readAllBytes(dir.resolve("p.zstd.parquet"))).isNotEqualTo(parquet);
    assertThat(rowmill("").err())
        .contains("choose one of people, nobody, orders, visits, stops with --table");
  }

  @Test
  void aSizeIsMetOnDiskAndTheManifestHasTheRowsChosen() throws Exception {
    rowmill("-f out --size 5MB -m 2 --format avro").succeeded();
    JsonNode manifest = new ObjectMapper().readTree(dir.resolve("out/_manifest.json").toFile());
    assertThat(
            manifest.get("parts").findValuesAsText("name").stream()
                .mapToLong(name -> dir.resolve("out").resolve(name).toFile().length())
                .sum())
        .isCloseTo(5_000_000, within(250_000L));
    assertThat(manifest.at("/plan/spec/tables/people/rows").asLong())
        .isEqualTo(manifest.at("/parts/0/rows").asLong() + manifest.at("/parts/1/rows").asLong());
    InProcess.rowmill(dir, "--size 3MiB -f x.csv.gz l:1:1B:z:0").succeeded();
    assertThat(Files.size(dir.resolve("x.csv.gz"))).isCloseTo(3 << 20, within(150_000L));
  }

  @Test
  void faultsComeOneToALineAndARowThatFailsCommitsNothing() throws Exception {
    Files.writeString(
        dir.resolve("bad.yaml"),
        "tables:\n  t:\n    row: 5\n    columns:\n      c: {type: int, nulls: 7}\n");
    assertThat(InProcess.rowmill(dir, "bad.yaml -f out"))
        .isEqualTo(
            new Exit(
                2,
                "",
                "rowmill: bad.yaml:3: t: unknown key 'row'; did you mean 'rows'?\nrowmill: bad.yaml:5: t.c: nulls: expected a percentage or a fraction below 1, but got 7; did you mean 7%?\n"));

    Files.writeString(
        dir.resolve("bad.yaml"),
        "tables: {t: {rows: 99999, columns: {n: {type: int, sequence: true}, c: {expr: '1 / (n - 77777)'}}}}");
    assertThat(InProcess.rowmill(dir, "bad.yaml -f out"))
        .isEqualTo(
            new Exit(1, "", "rowmill: cannot write out: t.c, row 77777: division by zero\n"));
    assertThat(dir.resolve("out")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9",
        "-Duser.language=de -Duser.timezone=America/New_York"
      })
  void theHostsSettingsChangeNoByte(String options) throws Exception {
    String arguments = "specs/spec.yaml --format sql";
    assertThat(
            Program.run(
                    dir, Map.of("JAVA_OPTS", options), Program.command(Program.LAUNCHER, arguments))
                .succeeded()
                .out())
        .isEqualTo(InProcess.rowmill(dir, arguments).out());
  }

  @Test
  void aWideParquetTableNeedsLittleMemory() throws Exception {
    Files.writeString(
        dir.resolve("wide.yaml"),
        "tables: {t: {rows: 150K, columns: {c: {type: long, repeat: 500}}}}");
    Program.run(
            dir,
            Map.of("JAVA_OPTS", "-Xmx256m"),
            Program.command(Program.LAUNCHER, "wide.yaml --format parquet -f /dev/null"))
        .succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -XX:MaxRAM=2g                                  | -f t.parquet                | {type: string, length: 200}
          -XX:MaxRAM=512m -XX:ActiveProcessorCount=64    | -f t.parquet                | {type: string, length: 19, cardinality: 500K}
          -XX:MaxRAM=512m -XX:ActiveProcessorCount=64    | -f t --format parquet       | {type: string, length: 200}
          -XX:MaxRAM=512m -XX:ActiveProcessorCount=64    | -f t --format parquet -m 64 | {type: int, max: 100, repeat: 100}
          -XX:MaxRAM=512m                                | -f t.parquet                | {expr: "CASE WHEN id > 1000 THEN lpad(id::varchar, 200, 'x') END"}
          """)
  void parquetWritersFollowTheHeapAndNotTheCores(String machine, String output, String column)
      throws Exception {
    Files.writeString(
        dir.resolve("t.yaml"),
        "tables: {t: {rows: 1M, columns: {id: {type: long, sequence: true}, body: "
            + column
            + "}}}");
    assertThat(
            Program.run(
                    dir,
                    Map.of("JAVA_OPTS", machine),
                    Program.command(Program.LAUNCHER, "t.yaml " + output))
                .succeeded()
                .err())
        .startsWith("Wrote 1,000,000 rows");
  }

  @Test
  void aResumedSpecTakesTheSeedOfTheRunThatItFinishes() throws Exception {
    rowmill("-f out -e 2").succeeded();
    Path part = dir.resolve("out/people/part-00000.csv");
    String rows = Files.readString(part);
    Files.delete(part);
    assertThat(rowmill("-f out --resume").succeeded().err()).endsWith("seed 2\n");
    assertThat(part).hasContent(rows);
    assertThat(rowmill("-f out --resume -e 3").err()).contains("has seed 2, not 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t.json --table b -f vals.txt --overwrite",
        "t.json --table b -f t.json --overwrite",
        "stats t.json --table b --html vals.txt"
      })
  void noOutputReplacesTheSpecOrAFileThatAnyOfItsTablesReads(String arguments) throws Exception {
    String spec =
        "{tables: {a: {rows: 1, columns: {k: int, v: {type: array, hidden: true, of: {file: vals.txt}}}}, b: {rows: 1, columns: {n: int}}}}";
    Files.writeString(dir.resolve("t.json"), spec);
    Files.writeString(dir.resolve("vals.txt"), "x");
    Exit exit = InProcess.rowmill(dir, arguments);
    assertThat(exit.err()).contains("the input");
    assertThat(exit.code()).isEqualTo(2);
    assertThat(dir.resolve("vals.txt")).hasContent("x");
    assertThat(dir.resolve("t.json")).hasContent(spec);
  }

  private Exit rowmill(String arguments) throws Exception {
    return InProcess.rowmill(dir, "specs/spec.yaml " + arguments);
  }
}
