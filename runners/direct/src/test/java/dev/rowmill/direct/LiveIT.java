package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A live stream as a process: interrupted, and with a reader that is too slow. */
@Tag("slow")
class LiveIT {
  private static final String CLICKS =
      Program.CHECKOUT.resolve("pipelines/clicks/stream.yaml") + " --table clicks --no-header ";

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thePrintedFlagsGoOnWithNoGapAndNoRepeat(boolean hasSpec) throws Exception {
    String table = hasSpec ? CLICKS : "l:1:1B:u:0 ";
    Program.Exit first;
    try (Program live =
        new Program(dir, Map.of(), Program.command(Program.LAUNCHER, table + "--rate 1000"))) {
      live.awaitUntil(() -> live.log().lines().count() > 100);
      live.signal("TERM");
      first = live.await();
    }
    long rows = first.out().lines().count();
    String flags = flagsToGoOn(first);
    assertThat(flags).endsWith("--range " + rows + ":");
    String rest =
        InProcess.rowmill(dir, table + "--rate 1000 --duration " + (rows + 50) + "ms " + flags)
            .succeeded()
            .out();
    assertThat(first.out() + rest)
        .isEqualTo(
            InProcess.rowmill(
                    dir, table + "-r " + (rows + 50) + " " + flags.replaceFirst("--range.*", ""))
                .succeeded()
                .out());
  }

  @Test
  void aSortedReplayGoesOnInAnotherFile() throws Exception {
    String table = "-r 1M -e 3 l:1:1B:u:0 --order-by c1 ";
    Program.Exit first;
    try (Program live =
        new Program(
            dir,
            Map.of(),
            Program.command(Program.LAUNCHER, table + "--range 7:90000 --rate 100 -f first"))) {
      live.awaitUntil(() -> dir.resolve("first").toFile().length() > 100);
      live.signal("TERM");
      first = live.await();
    }
    assertThat(first.err()).contains("name another file");
    assertThat(
            Files.readString(dir.resolve("first"))
                + InProcess.rowmill(dir, table + "--rate 1M " + flagsToGoOn(first))
                    .succeeded()
                    .out())
        .isEqualTo(InProcess.rowmill(dir, table + "--range 7:90000").succeeded().out());
  }

  @Test
  void aSlowReaderGetsEveryRowAndTheLagIsShown() throws Exception {
    String table = CLICKS + "--start 2024-06-01 --range 0:50000";
    Program.Exit exit =
        Program.run(
                dir,
                Map.of(),
                List.of(
                    "bash",
                    "-c",
                    Program.LAUNCHER
                        + " "
                        + table
                        + " --rate clicks=1M 2>err | { until grep -q lag err; do sleep 0.1; done; cat; }"))
            .succeeded();
    assertThat(exit.out().lines().count()).isEqualTo(50_000);
    assertThat(dir.resolve("err"))
        .content()
        .containsPattern("rows, [\\d,]+ a second, lag \\d+\\.\\d\\d s")
        .contains("The greatest lag was");
  }

  static String flagsToGoOn(Program.Exit exit) {
    assertThat(exit.err()).contains("interrupted; to go on, ");
    return exit.err().replaceFirst("(?s).*to go on, .*?add ", "").strip();
  }
}
