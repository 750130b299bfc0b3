package dev.rowmill.cli;

import dev.rowmill.folder.ClaimLostException;
import dev.rowmill.folder.FolderRun;
import dev.rowmill.folder.IfExists;
import dev.rowmill.folder.InputGuard;
import dev.rowmill.folder.Plan;
import dev.rowmill.format.Format;
import dev.rowmill.input.InputChangedException;
import dev.rowmill.input.Location;
import dev.rowmill.join.JoinLayout;
import dev.rowmill.pipeline.RunnerLimits;
import dev.rowmill.pipeline.WriteFolder;
import dev.rowmill.plan.Cut;
import dev.rowmill.plan.Division;
import dev.rowmill.plan.Mappings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import dev.rowmill.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** Writes a folder of parts by running the Beam pipeline. */
final class FolderOutput {
  private final String output;
  private final FolderOptions flags;
  private final BeamOptions beam;
  private final Storage storage;
  private final Location location;

  FolderOutput(String output, FolderOptions flags, BeamOptions beam, Locator locator) {
    this.output = output;
    this.flags = flags;
    this.beam = beam;
    if (Objects.equals(flags.shards, 0L) || Objects.equals(flags.partBytes, 0L)) {
      throw new BadRequestException(
          (Objects.equals(flags.shards, 0L) ? "-m" : "--file-size") + " must be at least 1");
    }
    location = locator.locate(output);
    if (location.isLocal()
        && Files.exists(location.localPath())
        && !Files.isDirectory(location.localPath())) {
      throw new BadRequestException("'" + output + "' is a file, but this run writes a folder");
    }
    storage = Storage.at(location);
  }

  /** The plan of the run that --resume would finish. */
  Optional<Plan> planToResume() throws IOException {
    return flags.resume ? FolderRun.storedPlan(storage) : Optional.empty();
  }

  int parts(Selection selection, Format format) {
    return Plan.cut(selection, format, flags.shards, partBytes()).parts();
  }

  private long partBytes() {
    return Objects.requireNonNullElse(flags.partBytes, Cut.DEFAULT_PART_BYTES);
  }

  Outcome write(Request request, Optional<Plan> toResume, MappingOptions mapping)
      throws IOException {
    InputGuard.check(location, request.patterns(), request.files());
    Mappings mappings =
        mapping.choose(
            request, beam.isEmbedded(), new RunnerLimits(beam.options()).sideInputCopies());
    Plan asked =
        Plan.of(
                request.selections(),
                request.format(),
                request.fromSpec(),
                flags.shards,
                partBytes())
            .fitTo(mappings);
    Plan plan = toResume.map(asked::orFiner).orElse(asked);
    FolderRun run = new FolderRun(storage, plan, new IfExists(flags.overwrite, flags.resume));
    WriteFolder write =
        new WriteFolder(run, mappings, JoinLayout.Limits.DEFAULT, /* started= */ true);
    Pipeline pipeline =
        beam.newPipeline(
            new Engine.Job(plan.division().parts(), mappings.heldBytes(), write.shuffledBytes()));
    pipeline.apply("Rowmill", write);
    FolderRun.Tally kept;
    try {
      run.start();
      kept = run.sizeKept();
    } catch (IOException e) {
      throw failure(Failures.reason(e), e);
    }
    FolderRun.Tally whole = runToEnd(pipeline, run);
    String place =
        Outcome.counted(plan.division().parts(), "part")
            + " in "
            + (location.isLocal() ? output : storage);
    return new Outcome(
        new FolderRun.Tally(whole.rows() - kept.rows(), whole.bytes() - kept.bytes()),
        kept.rows() == 0
            ? place
            : place + " (beside " + Outcome.counted(kept.rows(), "row") + " kept)",
        request.seed());
  }

  private FolderRun.Tally runToEnd(Pipeline pipeline, FolderRun run) throws IOException {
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
  private FolderRun.Tally giveUp(FolderRun run, Throwable failure) throws IOException {
    String reason = Failures.reason(failure);
    try {
      if (!run.isClaimed()) {
        return run.result();
      }
      // The claim is there, so a worker that missed it is looking at another folder.
      if (reason.contains(ClaimLostException.MARK)) {
        reason =
            "the workers do not share this folder; write to a file system that all of them see, such as HDFS";
      }
      reason +=
          run.abandon() && !reason.contains(InputChangedException.MARK)
              ? "; --resume goes on from the parts that are finished"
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
      System.err.println("rowmill: " + Failures.printable(Failures.reason(e)));
    }
    System.err.println(
        "\nrowmill: interrupted; the same command with --resume finishes "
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
