package dev.rowmill.cli;

import dev.rowmill.folder.ClaimLostException;
import dev.rowmill.folder.FolderRun;
import dev.rowmill.folder.IfExists;
import dev.rowmill.folder.Plan;
import dev.rowmill.format.Format;
import dev.rowmill.format.RangeEncoder;
import dev.rowmill.pipeline.WriteFolder;
import dev.rowmill.plan.Cut;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import dev.rowmill.storage.Location;
import dev.rowmill.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.Pipeline;

/** Writes a folder of parts by running the Beam pipeline. */
final class FolderOutput {
  private final String output;
  private final FolderOptions flags;
  private final BeamOptions beam;
  private final Storage storage;
  private final boolean isLocal;

  FolderOutput(
      String output, FolderOptions flags, HadoopOptions hadoop, List<String> beamArguments) {
    this.output = output;
    this.flags = flags;
    if (Objects.equals(flags.shards, 0L) || Objects.equals(flags.partBytes, 0L)) {
      throw new BadRequestException(
          (Objects.equals(flags.shards, 0L) ? "-m" : "--file-size") + " must be at least 1");
    }
    beam = new BeamOptions(flags.runner, beamArguments);
    Location location = hadoop.locate(output, beam.options());
    if (location.isLocal()
        && Files.exists(location.localPath())
        && !Files.isDirectory(location.localPath())) {
      throw new BadRequestException(
          "'" + output + "' is a file, but -m and --runner write a folder");
    }

    storage = Storage.at(location);
    isLocal = location.isLocal();
  }

  /** The seed of the run that --resume would finish. */
  Optional<Long> storedSeed() throws IOException {
    return FolderRun.storedPlan(storage).map(plan -> plan.selection().spec().seed());
  }

  Outcome write(Selection selection, Format format, MappingOptions mapping) throws IOException {
    Plan plan =
        Plan.of(
            selection,
            format,
            flags.shards,
            Objects.requireNonNullElse(flags.partBytes, Cut.DEFAULT_PART_BYTES));
    FolderRun run = new FolderRun(storage, plan, new IfExists(flags.overwrite, flags.resume));
    Pipeline pipeline = beam.newPipeline(plan.cut().parts());
    pipeline.apply(
        "Rowmill",
        new WriteFolder(run, mapping.tables(selection, beam.isEmbedded()), /* started= */ true));
    FolderRun.Tally kept;
    try {
      run.start();
      kept = run.sizeKept();
    } catch (IOException e) {
      throw failure(Failures.reason(e), e);
    }
    FolderRun.Tally whole = runToEnd(pipeline, run);
    String place =
        Outcome.counted(plan.cut().parts(), "part") + " in " + (isLocal ? output : storage);
    return new Outcome(
        new FolderRun.Tally(whole.rows() - kept.rows(), whole.bytes() - kept.bytes()),
        kept.rows() == 0
            ? place
            : place + " (beside " + Outcome.counted(kept.rows(), "row") + " kept)",
        selection.spec().seed());
  }

  private FolderRun.Tally runToEnd(Pipeline pipeline, FolderRun run) throws IOException {
    Plan plan = run.plan();
    double bytesPerRow = RangeEncoder.estimateRowBytes(plan.selection(), plan.format());
    Thread onInterrupt = new Thread(() -> interrupted(run));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try (ProgressDisplay unused =
        new ProgressDisplay(
            true, plan.selection().rows().count(), () -> run.progress(bytesPerRow))) {
      pipeline.run().waitUntilFinish();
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
      reason += run.abandon() ? "; --resume goes on from the parts that are finished" : "";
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
