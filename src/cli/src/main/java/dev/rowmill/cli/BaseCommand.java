package dev.rowmill.cli;

import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.work.Executor;
import dev.rowmill.internal.work.ThreadExecutor;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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

  Console console = Console.ofProcess();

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

  /** {@code inFolder} says that the paths are those of a folder, or of a job that writes one. */
  Locator locator(@Nullable String runner, boolean inFolder) {
    return new Locator(console, hadoop, new BeamOptions(runner, otherOptions), inFolder);
  }

  static void refuseIf(boolean isWrong, String message) {
    if (isWrong) {
      throw new BadRequestException(message);
    }
  }

  /** Beam's, if there are options for it. */
  Executor executor(@Nullable BeamOptions beam, Locator locator) {
    return beam != null
        ? new BeamExecutor(beam, locator)
        : verbose ? new ThreadExecutor(System.err::println) : ThreadExecutor.QUIET;
  }

  /** Plans a job, and runs it on this JVM's threads unless it needs Beam. */
  Outcome write(Job job, String place, Locator locator, boolean checksRoom) throws IOException {
    BeamOptions beam = job.sink().isShared() ? locator.beam().ifRunnerWritesFolders() : null;
    Write write = mapping.planner(beam).plan(job);
    if (checksRoom) {
      FreeSpace.check(job);
    }
    BeamOptions runner = write.join().isPresent() ? locator.beam() : beam;
    return new WriteRunner(write, place, runner == null || runner.isEmbedded())
        .run(executor(runner, locator));
  }
}
