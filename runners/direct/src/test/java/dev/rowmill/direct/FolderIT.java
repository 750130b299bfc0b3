package dev.rowmill.direct;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static dev.rowmill.contract.Program.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders written by DirectRunner, through the real launcher. */
@Tag("slow")
class FolderIT {
  private static final String TABLE = "-r 10007 -e 42 " + EVERY_TYPE;
  private static final String LONG_JOB = "-r 4M " + EVERY_TYPE;

  @TempDir Path dir;
  private Path out;

  @BeforeEach
  void build() throws Exception {
    out = dir.resolve("out");
    Program.rowmill(dir, "--version").succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "-m 1,1",
    "-m 3 --mapping side-input,3",
    "-mappers 16 --mapping computed,16",
    "-m 777,777",
    "--runner DirectRunner --targetParallelism=3,1"
  })
  void thePartsJoinedAreTheOneStream(String flags, int parts) throws Exception {
    Exit exit = rowmill(flags + " " + TABLE).succeeded();
    assertThat(Folders.parts(out)).hasSize(parts);
    assertThat(Folders.digest(Folders.parts(out))).isEqualTo(Folders.streamDigest(dir, TABLE));
    assertThat(exit.out()).isEmpty();
    assertThat(exit.err())
        .matches(
            "Wrote 10,007 rows, \\d\\.\\d MB, to "
                + parts
                + " parts? in out in [\\d.]+ s \\(\\d+ MB/s\\), seed 42\n");
  }

  @Test
  void aRangeIsCutIntoPartsOfTheSizeAskedFor() throws Exception {
    rowmill("-m 2 --file-size 100KB --range 1000:9000 " + TABLE).succeeded();
    assertThat(Folders.parts(out))
        .hasSizeGreaterThan(10)
        .allSatisfy(part -> assertThat(Files.size(part)).isBetween(75_000L, 110_000L));
    assertThat(Folders.digest(Folders.parts(out)))
        .isEqualTo(Folders.streamDigest(dir, "--range 1000:9000 " + TABLE));
  }

  @Test
  void noPartIsEmptyUnlessTheTableIs() throws Exception {
    rowmill("-m 10 -r 5 i:1:1:u:0").succeeded();
    assertThat(Folders.parts(out))
        .hasSize(5)
        .allSatisfy(part -> assertThat(part).hasContent("0\n"));
    rowmill("-m 10 -r 0 --overwrite i:1:1:u:0").succeeded();
    assertThat(Folders.parts(out))
        .singleElement()
        .satisfies(part -> assertThat(part).isEmptyFile());
  }

  @Test
  void aFolderThatIsNotEmptyIsRefused() throws Exception {
    rowmill("-m 2 " + TABLE).succeeded();
    String digest = Folders.digest(Folders.parts(out));
    Exit exit = rowmill("-m 2 -r 5 i:1:1:u:0");
    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.err())
        .endsWith(
            "out: the folder is not empty: it holds an earlier output; add --overwrite to replace it\n")
        .hasLineCount(1);
    assertThat(Folders.digest(Folders.parts(out))).isEqualTo(digest);
  }

  @ParameterizedTest
  @CsvSource({"TERM,143", "KILL,137"})
  void anInterruptedRunLeavesNothingThatLooksWholeAndResumesWithItsSeed(String signal, int code)
      throws Exception {
    try (Program program =
        new Program(dir, Map.of(), Program.command(LAUNCHER, "-f out -m 64 " + LONG_JOB))) {
      program.awaitUntil(() -> Folders.stagedParts(out) >= 2);
      program.signal(signal);
      assertThat(program.await().code()).isEqualTo(code);
    }
    assertThat(Folders.names(out)).containsExactly("_temporary");
    assertThat(rowmill("-m 64 " + LONG_JOB).err()).contains("add --resume");
    assertThat(rowmill("-m 63 --resume " + LONG_JOB).err())
        .contains("cannot resume: the earlier run is cut into 64 shards");

    String closingLine = rowmill("-m 64 --resume " + LONG_JOB).succeeded().err();
    assertThat(closingLine).contains("rows kept)").doesNotContain("4,000,000");
    String seed = closingLine.replaceAll("(?s).*seed (\\d+)\n", "$1");
    assertThat(Folders.digest(Folders.parts(out)))
        .isEqualTo(Folders.streamDigest(dir, "-e " + seed + " " + LONG_JOB));
  }

  @Test
  void aRunThatIsOverwrittenFailsAndLeavesTheOthersOutput() throws Exception {
    try (Program first =
        new Program(dir, Map.of(), Program.command(LAUNCHER, "-f out -m 64 " + LONG_JOB))) {
      first.awaitUntil(() -> Folders.stagedParts(out) >= 1);
      first.signal("STOP");
      rowmill("-m 3 --overwrite " + TABLE).succeeded();
      first.signal("CONT");
      assertThat(first.await())
          .isEqualTo(
              new Exit(
                  1,
                  "",
                  "rowmill: cannot write out: another run has taken the folder over, or it was deleted\n"));
    }
    assertThat(Folders.digest(Folders.parts(out))).isEqualTo(Folders.streamDigest(dir, TABLE));
  }

  private Exit rowmill(String arguments) throws Exception {
    return Program.rowmill(dir, "-f out " + arguments);
  }
}
