package dev.rowmill.cli;

import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.work.Executor;
import dev.rowmill.internal.write.SizeEstimate;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Runs a write with a progress bar, and has its committer clean up after a failure or an interrupt.
 *
 * @param place the output, as the user named it
 * @param isEmbedded whether all workers are in this JVM
 */
record WriteRunner(Write write, String place, boolean isEmbedded) {
  Outcome run(Executor executor) throws IOException {
    Executor.Execution<Totals> execution = executor.prepare(write, Totals.class);
    Totals kept;
    try {
      write.start();
      kept = Totals.of(write.committer().kept().values().stream().flatMap(List::stream).toList());
    } catch (IOException e) {
      throw failure(Failures.reason(e), e);
    }
    Totals whole = runToEnd(execution);
    return new Outcome(
        new Totals(whole.rows() - kept.rows(), whole.bytes() - kept.bytes()),
        whole.files(),
        kept.rows());
  }

  private Totals runToEnd(Executor.Execution<Totals> execution) throws IOException {
    Thread onInterrupt = new Thread(this::interrupted);
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    boolean rowsOnTerminal = Console.isTerminal() && place.equals(JobCommand.STANDARD_OUTPUT);
    try (ProgressDisplay unused =
        new ProgressDisplay(
            !rowsOnTerminal,
            () -> SizeEstimate.rows(write.job().tables()),
            write.committer()::progress)) {
      return execution.run().get(0);
    } catch (Exception | Error e) {
      // Exception, since Spark throws checked ones that it does not declare.
      removeHookOrWait(onInterrupt);
      try {
        return write.committer().recover(e, Failures.reason(e), isEmbedded);
      } catch (IOException reason) {
        throw Console.isClosedPipe(e)
            ? new Console.ClosedPipeException()
            : failure(IoErrors.of(reason), e);
      }
    } finally {
      removeHookOrWait(onInterrupt);
    }
  }

  private Failures.WriteException failure(String reason, Throwable cause) {
    return Failures.cannotWrite(place, reason, cause);
  }

  private void interrupted() {
    try {
      write
          .committer()
          .interrupt()
          .ifPresent(command ->
              System.err.println(
                  "\nrowmill: interrupted; " + command + " finishes " + Failures.printable(place)));
    } catch (IOException e) {
      Failures.notice(Failures.reason(e));
    }
  }

  /** Once the JVM is stopping, the hook has the last word. */
  static void removeHookOrWait(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      new CompletableFuture<Void>().join();
    }
  }
}
