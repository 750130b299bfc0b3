package dev.rowmill.cli;

import dev.rowmill.internal.folder.ClaimLostException;
import dev.rowmill.internal.folder.FolderRun;
import dev.rowmill.internal.folder.Tally;
import dev.rowmill.internal.input.InputChangedException;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.pipeline.WriteFolder;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** Runs the pipeline that writes a folder, and gives the folder up on a failure or an interrupt. */
final class FolderRunner {
  /** The size of the output, and of what was there of it before. */
  record Sizes(Tally whole, Tally kept) {}

  private final String output;
  private final BeamOptions beam;

  FolderRunner(String output, BeamOptions beam) {
    this.output = output;
    this.beam = beam;
  }

  Sizes run(FolderRun run, Mappings mappings) throws IOException {
    WriteFolder write =
        new WriteFolder(run, mappings, JoinLayout.Limits.DEFAULT, /* started= */ true);
    Pipeline pipeline =
        beam.newPipeline(
            new Engine.Job(
                run.plan().division().parts(), mappings.heldBytes(), write.shuffledBytes()));
    pipeline.apply("Rowmill", write);
    Tally kept;
    try {
      run.start();
      kept = run.sizeKept();
    } catch (IOException e) {
      throw failure(Failures.reason(e), e);
    }
    return new Sizes(runToEnd(pipeline, run), kept);
  }

  private Tally runToEnd(Pipeline pipeline, FolderRun run) throws IOException {
    Division division = run.plan().division();
    Thread onInterrupt = new Thread(() -> interrupted(run));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try (ProgressDisplay unused =
        new ProgressDisplay(true, Selection.rowsOf(division.selections()), run.progressMeter())) {
      PipelineResult result = pipeline.run();
      result.waitUntilFinish();
      Logging.counters(result);
      return run.result();
    } catch (Exception | Error e) {
      // Exception, since Spark throws checked ones that it does not declare.
      removeHookOrWait(onInterrupt);
      return giveUp(run, e);
    } finally {
      removeHookOrWait(onInterrupt);
    }
  }

  /** Throws the reason for a failure, unless it came only after the commit. */
  private Tally giveUp(FolderRun run, Throwable failure) throws IOException {
    String reason = Failures.reason(failure);
    try {
      if (!run.isClaimed()) {
        return run.result();
      }
      // The claim is there, so a worker that missed it is looking at another folder.
      if (failure instanceof ClaimLostException && beam.isEmbedded()) {
        reason =
            "the runner stopped before the end, as it can when memory runs out; give Java more, as with JAVA_OPTS=-Xmx4g";
      } else if (reason.contains(ClaimLostException.MARK)) {
        reason =
            "the workers do not share this folder; write to a file system that all of them see, such as HDFS";
      }
      reason +=
          run.abandon() && !reason.contains(InputChangedException.MARK)
              ? (run.isRepair() ? "" : "; --resume goes on from the parts that are finished")
              : "";
    } catch (ClaimLostException e) {
      reason = "another run has taken the folder over, or it was deleted";
      run.abandon();
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    throw failure(reason, failure);
  }

  private Failures.WriteException failure(String reason, Throwable cause) {
    return new Failures.WriteException("cannot write " + output + ": " + reason, cause);
  }

  private void interrupted(FolderRun run) {
    try {
      run.abandon();
    } catch (IOException e) {
      Failures.notice(Failures.reason(e));
    }
    System.err.println(
        "\nrowmill: interrupted; the same command"
            + (run.isRepair() ? "" : " with --resume")
            + " finishes "
            + Failures.printable(output));
  }

  /** Once the JVM is stopping, the hook has the last word. */
  private static void removeHookOrWait(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      new CompletableFuture<Void>().join();
    }
  }
}
