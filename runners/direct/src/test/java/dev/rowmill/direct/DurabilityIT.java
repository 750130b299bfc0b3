package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the kernel is asked to force to disk, and when, as strace sees it. */
@Tag("installed")
class DurabilityIT {
  private static final Pattern FORCE = Pattern.compile("(fsync|fdatasync)\\(\\d+<([^>]*)>");
  private static final Pattern MOVE =
      Pattern.compile("rename\\w*\\([^\"]*\"([^\"]*)\"[^\"]*\"([^\"]*)\"");

  @TempDir Path dir;

  @Test
  void eachFileAndFolderIsOnTheDiskBeforeWhatVouchesForIt() throws Exception {
    Files.writeString(dir.resolve("t.yaml"), "tables: {a: {rows: 9, columns: {n: int}}}");
    Program.rowmill(dir, "t.yaml -m 2 -f out").succeeded();
    List<String> calls = trace("t.yaml -m 2 -e 1 -f out --overwrite");
    assertThat(
            calls.stream()
                .filter(call -> call.matches("move .*/(draft\\.|part-\\d\\.).*"))
                .toList())
        .hasSizeGreaterThan(4)
        .allSatisfy(
            move -> assertThat(calls).containsSubsequence("fsync " + move.split(" ", 3)[1], move));
    assertThat(calls)
        .map(call -> call.replaceAll("out/_temporary/\\S*", "work"))
        .containsSubsequence(
            "move out/_SUCCESS work",
            "fsync out",
            "move out/a/part-00000.csv work",
            "fsync out/a",
            "move work out/a/part-00001.csv",
            "fsync out/a",
            "move work out/_manifest.json",
            "fsync out",
            "move work out/_SUCCESS",
            "fsync out");
  }

  @Test
  void aFileIsForcedWhileItIsWrittenAndBeforeItTakesItsName() throws Exception {
    assertThat(trace("-r 2M -f new/file s:50:9:u:0"))
        .map(call -> call.replaceAll("\\.rowmill-\\w+\\.tmp", "draft"))
        .containsSubsequence(
            "fsync .",
            "fdatasync new/draft",
            "fsync new/draft",
            "move new/draft new/file",
            "fsync new");
  }

  /** The calls in their order, with paths from the test's folder. */
  private List<String> trace(String arguments) throws Exception {
    Program.rowmill(dir, "--version").succeeded();
    List<String> command =
        new ArrayList<>(
            List.of("strace", "-f", "-y", "-o", "calls", "-e", "trace=fsync,fdatasync,/^rename"));
    command.addAll(Program.command(Program.LAUNCHER, arguments));
    Program.run(dir, Map.of(), command).succeeded();
    List<String> calls = new ArrayList<>();
    for (String line : Files.readAllLines(dir.resolve("calls"))) {
      String call =
          line.replace(dir.toRealPath() + "/", "").replace(dir.toRealPath().toString(), ".");
      FORCE
          .matcher(call)
          .results()
          .forEach(force -> calls.add(force.group(1) + " " + force.group(2)));
      MOVE.matcher(call)
          .results()
          .forEach(move -> calls.add("move " + move.group(1) + " " + move.group(2)));
    }
    return calls;
  }
}
