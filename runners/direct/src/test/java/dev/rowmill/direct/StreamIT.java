package dev.rowmill.direct;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static dev.rowmill.contract.Program.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One stream, through the real launcher. */
@Tag("slow")
class StreamIT {
  private static final String SMALL = "-r 100 -e 1 i:1:50:u:0 s:5:20:z:10";

  @TempDir Path dir;

  @BeforeAll
  static void build() throws Exception {
    Program.rowmill(Program.CHECKOUT, "--version").succeeded();
  }

  @Test
  void writesRowsToStandardOutputAndOneLineToStandardError() throws Exception {
    Exit exit = rowmill(SMALL);
    assertThat(exit.out()).matches("(\\d{1,2}\u0001([A-Za-z]{4,5})?\n){100}");
    assertThat(exit.err())
        .matches(
            "Wrote 100 rows, "
                + exit.out().length()
                + " B, to standard output in \\d+\\.\\d\\d s \\(\\d+ MB/s\\), seed 1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "generate -rows 100 -seed 1 -file -",
        "--rows=1e2 --seed=1 -o - -separator \\u0001",
        "-r 0.1K -e 1 --mapping side-input",
        "-r 100 -e 1 -f /dev/stdout"
      })
  void otherSpellingsGiveTheSameRows(String flags) throws Exception {
    assertThat(rowmill(flags + " int:1:50:uniform:0 string:5:20:zipf:10").out())
        .isEqualTo(rowmill(SMALL).out());
  }

  @Test
  void aFreshSeedIsPrintedAndRepeatsTheRun() throws Exception {
    Exit first = rowmill("-r 50 " + EVERY_TYPE);
    String seed = first.err().replaceAll("(?s).*seed (\\d+)\n", "$1");
    assertThat(rowmill("-r 50 -e " + seed + " " + EVERY_TYPE).out()).isEqualTo(first.out());
    assertThat(rowmill("-r 50 " + EVERY_TYPE).out()).isNotEqualTo(first.out());
  }

  @Test
  void aRangeIsThatSliceOfTheWhole() throws Exception {
    List<String> whole = rowmill("-r 30000 -e -7 " + EVERY_TYPE).out().lines().toList();
    assertThat(rowmill("-r 1T --range 1023:29001 -e -7 " + EVERY_TYPE).out().lines().toList())
        .isEqualTo(whole.subList(1023, 29001));
  }

  @Test
  void noRowsGiveAnEmptyFile() throws Exception {
    rowmill("-r 0 -f empty i:1:5:u:0");
    assertThat(dir.resolve("empty")).isEmptyFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-s \\t -f x|x|'\t'",
        "-s \\u00a7 -f x|x|§",
        "-f x.csv|x.csv|,",
        "-f a/b/X.TSV|a/b/X.TSV|'\t'",
        "-s ; -f x.csv|x.csv|;"
      })
  void theSeparatorComesFromItsFlagOrTheExtension(String flags, String file, String separator)
      throws Exception {
    rowmill(flags + " " + SMALL);
    assertThat(Files.readString(dir.resolve(file)))
        .isEqualTo(rowmill(SMALL).out().replace("\u0001", separator));
  }

  @Test
  void aFileIsReplacedThroughItsLinkAndKeepsItsPermissions() throws Exception {
    Path file = Files.writeString(dir.resolve("a file"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(dir.resolve("link"), file.getFileName());
    rowmill("-f link " + SMALL);
    assertThat(file).hasContent(rowmill(SMALL).out());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    rowmill("-r 1 i:1:1:u:0 -f " + file.toUri());
    assertThat(file).hasContent("0");
    assertThat(Folders.names(dir)).containsExactly("a file", "link");
  }

  @Test
  void aNamedPipeIsWrittenInPlace() throws Exception {
    assertThat(
            shell("mkfifo pipe; cat pipe & \"$0\" -f pipe " + SMALL + " && wait && test -p pipe")
                .succeeded()
                .out())
        .isEqualTo(rowmill(SMALL).out());
  }

  @Test
  void aClosedPipeEndsTheRunQuietly() throws Exception {
    assertThat(shell("set -o pipefail; \"$0\" -r 1T i:1:1:u:0 | head -2"))
        .isEqualTo(new Exit(141, "0\n0\n", ""));
  }

  @Test
  void aFullDiskIsAPlainFailureThatKeepsTheOldFile() throws Exception {
    Files.writeString(dir.resolve("file"), "old");
    assertThat(shell("ulimit -f 1000; LC_ALL=C \"$0\" -r 10M -f file i:1:99:u:0"))
        .isEqualTo(new Exit(1, "", "rowmill: cannot write file: File too large\n"));
    assertThat(Folders.names(dir)).containsExactly("file");
    assertThat(dir.resolve("file")).hasContent("old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-m 2"})
  void anUnwritablePathIsAPlainFailure(String flags) throws Exception {
    Files.createFile(dir.resolve("file"));
    Exit exit = Program.rowmill(dir, flags + " -f file/below " + SMALL);
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.err()).matches("rowmill: cannot write file/below: .*Not a directory\n");
    assertThat(Program.rowmill(dir, flags + " --verbose -f file/below " + SMALL).err())
        .contains("\tat dev.rowmill.");
  }

  @Test
  void aSignalLeavesNoFile() throws Exception {
    try (Program program =
        new Program(dir, Map.of(), Program.command(LAUNCHER, "-r 4B -f big i:1:2:u:0"))) {
      program.awaitUntil(() -> !Folders.names(dir).isEmpty());
      program.signal("TERM");
      assertThat(program.await().code()).isEqualTo(143);
    }
    assertThat(dir).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9",
        "-Duser.language=de -Duser.timezone=America/New_York -XX:+UseG1GC",
        "-Duser.language=ar -Duser.country=EG -XX:ActiveProcessorCount=5"
      })
  void theHostsSettingsChangeNoByte(String options) throws Exception {
    String arguments = "-r 30000 -e 3 INT:1:5:U:0.5 " + EVERY_TYPE;
    assertThat(
            Program.run(dir, Map.of("JAVA_OPTS", options), Program.command(LAUNCHER, arguments))
                .succeeded()
                .out())
        .isEqualTo(rowmill(arguments).out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-r 40M s:20:1B:u:0 s:20:1B:z:0", "-r 300 s:1000000:1B:u:0"})
  void memoryGrowsWithNeitherRowsNorCardinality(String arguments) throws Exception {
    Program.run(
            dir,
            Map.of("JAVA_OPTS", "-Xmx64m"),
            Program.command(LAUNCHER, "-f /dev/null " + arguments))
        .succeeded();
  }

  @Test
  void theLauncherWorksThroughRelativeLinks() throws Exception {
    Files.createSymbolicLink(
        Files.createDirectory(dir.resolve("my tools")).resolve("first"), LAUNCHER);
    Files.createSymbolicLink(dir.resolve("second"), Path.of("my tools/first"));
    assertThat(shell("./second --version && bash second -V").succeeded().out())
        .matches("(rowmill \\d+\\.\\d+\\.\\d+\\S*\n){2}");
  }

  @Test
  void theExamplesInTheHelpRun() throws Exception {
    List<String> examples =
        rowmill("--help").out().lines().filter(line -> line.startsWith("    rowmill ")).toList();
    assertThat(examples).hasSizeGreaterThan(2);
    for (String example : examples) {
      assertThat(shell(example.replaceFirst("rowmill", "\"\\$0\"")).succeeded().err())
          .startsWith("Wrote ");
    }
  }

  private Exit rowmill(String arguments) throws Exception {
    return Program.rowmill(dir, arguments).succeeded();
  }

  /** Runs a script in which $0 is the launcher. */
  private Exit shell(String script) throws Exception {
    return Program.run(dir, Map.of(), List.of("bash", "-c", script, LAUNCHER.toString()));
  }
}
