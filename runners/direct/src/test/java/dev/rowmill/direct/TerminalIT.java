package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The progress bar, on a terminal that util-linux's {@code script} provides. */
@Tag("installed")
class TerminalIT {
  @ParameterizedTest
  @ValueSource(strings = {"", "-m 64"})
  void showsRowsSpeedAndTimeLeft(String flags, @TempDir Path dir) throws Exception {
    String job = "exec \"$ROWMILL\" -r 4B -f out " + flags + " i:1:9:z:0";
    Map<String, String> environment =
        Map.of("TERM", "xterm", "SHELL", "/bin/sh", "ROWMILL", Program.LAUNCHER.toString());
    Pattern bar =
        Pattern.compile(
            "\r *\\d+% \\[.*] +[1-9]\\d*/4000000000 rows \\(0:\\d\\d:\\d\\d / \\d+:\\d\\d:\\d\\d\\) [1-9]\\d* MB/s");

    try (Program terminal =
        new Program(
            dir,
            environment,
            List.of("script", "--quiet", "--return", "--command", job, "/dev/null"))) {
      terminal.awaitUntil(() -> bar.matcher(terminal.log()).find());
      terminal.handle().children().forEach(ProcessHandle::destroy);
      Exit exit = terminal.await();
      assertThat(exit.code()).isEqualTo(143);
    }
  }
}
