package dev.rowmill.contract;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold through the launcher on every executor: this JVM's threads, and each runner. */
public abstract class ExecutorContract {
  static final String TABLE = "-r 10007 -e 42 " + EVERY_TYPE;

  /** The flag that names the executor, if any does. */
  final String runner;

  protected ExecutorContract(String runner) {
    this.runner = runner;
  }

  @BeforeEach
  void build() throws Exception {
    Program.rowmill(Program.CHECKOUT, runner + " --version").succeeded();
  }

  @Test
  void theLauncherWritesTheOneStreamQuietly(@TempDir Path dir) throws Exception {
    Exit exit =
        Program.rowmill(
                dir, runner + " -f out -m 3 --file-size 100KB --mapping side-input " + TABLE)
            .succeeded();

    assertThat(Folders.parts(dir.resolve("out"))).hasSizeGreaterThan(10);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
    assertThat(exit.err() + exit.out())
        .matches("Wrote 10,007 rows, .* parts in out in .*, seed 42\n");
    assertThat(Folders.names(dir)).containsExactly("out");
  }

  @Test
  void aKilledRunResumesWithoutRemakingItsFinishedParts(@TempDir Path dir) throws Exception {
    String table = "-r 3M -e 1 " + EVERY_TYPE;
    String job = runner + " -f out -m 64 " + table;
    try (Program program =
        new Program(
            dir,
            Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + dir),
            Program.command(Program.LAUNCHER, job))) {
      program.awaitUntil(() -> Folders.stagedParts(dir.resolve("out")) >= 3);
    }
    long staged = Folders.stagedParts(dir.resolve("out"));
    assertThat(Folders.names(dir.resolve("out"))).containsExactly("_temporary");

    Exit exit = Program.rowmill(dir, job + " --resume --verbose").succeeded();

    assertThat(exit.err().lines().filter(line -> line.contains("Wrote part-")).count())
        .isEqualTo(64 - staged);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, table));
  }

  @Test
  void aFullDiskIsAPlainFailure(@TempDir Path dir) throws Exception {
    // The limit leaves room for the jars and libraries that the engines unpack.
    String script = "ulimit -f 40000; \"$0\" " + runner + " -f out -m 1 -r 1M " + EVERY_TYPE;
    Exit exit =
        Program.run(
            dir, Map.of("LC_ALL", "C"), List.of("bash", "-c", script, Program.LAUNCHER.toString()));

    assertThat(exit).isEqualTo(new Exit(1, "", "rowmill: cannot write out: File too large\n"));
    assertThat(dir.resolve("out")).isEmptyDirectory();
  }

  @Test
  void statsAreThoseOfThisMachineAndARepairGivesTheSameBytes(@TempDir Path dir) throws Exception {
    String spec = Inputs.writeSpec(dir).toString();
    Program.rowmill(dir, "-r 900 -e 42 -m 3 -f out " + EVERY_TYPE).succeeded();
    String before = Folders.digest(Folders.parts(dir.resolve("out")));
    Folders.flipABit(dir.resolve("out/part-00001"));

    assertThat(Program.rowmill(dir, "stats --json " + runner + " " + spec).succeeded().out())
        .contains("\"joinedRows\"")
        .isEqualTo(Program.rowmill(dir, "stats --json " + spec).out());
    assertThat(Program.rowmill(dir, "verify out --repair " + runner).succeeded().out())
        .startsWith("part-00001 has the checksum")
        .hasLineCount(1);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out")))).isEqualTo(before);
  }

  @Test
  void aJoinThatAppendsToACompressedFileResumes(@TempDir Path dir) throws Exception {
    String added = String.join(" ", Inputs.colspecsWithFiles(dir));
    Program.rowmill(dir, "-r 50000 -e 42 -f first.gz s:40:1B:u:0 i:1:5:u:0").succeeded();
    String job = runner + " -e 42 -i first.gz -f out -m 9 --mapping-memory 100KB " + added;
    Program.rowmill(dir, job).succeeded();
    Files.delete(dir.resolve("out/part-00004"));

    Exit exit = Program.rowmill(dir, job + " --resume").succeeded();

    assertThat(exit.err()).startsWith("Wrote 5,555 rows");
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, "-r 50000 -e 42 s:40:1B:u:0 i:1:5:u:0 " + added));
  }
}
