package dev.rowmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** What every command takes. */
abstract class BaseCommand implements Callable<Integer> {
  final long startNanos = System.nanoTime();

  @Mixin final MappingOptions mapping = new MappingOptions();
  @Mixin final HadoopOptions hadoop = new HadoopOptions();
  @Unmatched List<String> otherOptions = new ArrayList<>();

  @Option(names = "--verbose", description = "Show the engine's log, and stack traces.")
  private boolean verbose;

  /** Returns the exit status. */
  abstract int run() throws IOException;

  boolean isVerbose() {
    return verbose;
  }

  @Override
  public final Integer call() throws IOException {
    Logging.configure(verbose);
    hadoop.noticeIgnored();
    return run();
  }

  /** To standard output, as UTF-8 whatever the locale. */
  static void print(String text) throws IOException {
    try {
      new FileOutputStream(FileDescriptor.out).write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw StreamOutput.isClosedPipe(e) ? new StreamOutput.ClosedPipeException() : e;
    }
  }

  /** The width to cut lines to: that of standard output if it is a terminal. */
  static int lineWidth() {
    return Boolean.getBoolean("rowmill.terminal.stdout")
        ? Integer.getInteger("rowmill.terminal.columns", 80)
        : Integer.MAX_VALUE;
  }
}
