package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.pipeline.ResultsFile;
import dev.rowmill.internal.pipeline.RunWork;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.stream.Publish;
import dev.rowmill.internal.work.Executor;
import dev.rowmill.internal.work.Work;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Runs work as a Beam pipeline. */
record BeamExecutor(BeamOptions beam, Locator locator) implements Executor {
  @Override
  public <P extends Serializable, R extends Serializable> Execution<R> prepare(
      Work<P, R> work, Class<R> resultType) throws IOException {
    if (work.tasks() == 0) {
      return List::of;
    }
    // A write leaves its result in its sink, where this machine must see it in any case, and a
    // stream in the counters.
    ResultsFile file =
        work instanceof Write || work instanceof Publish ? null : new ResultsFile(sharedFolder());
    Pipeline pipeline =
        beam.newPipeline(
            new Engine.Load(work.tasks(), Mappings.bytesOf(work.held()), work.shuffledBytes()));
    PCollection<KV<Integer, Serializable>> results =
        pipeline.apply("Start", Impulse.create()).apply("Rowmill", new RunWork<>(work));
    if (file != null) {
      results.apply("Results", file);
    }
    return () -> {
      PipelineResult result = pipeline.run();
      result.waitUntilFinish();
      Logging.counters(result);
      return file != null
          ? file.take(resultType)
          : List.of(
              resultType.cast(
                  work instanceof Write write
                      ? write.committer().committed()
                      : sent(result, work.tasks())));
    };
  }

  private static Totals sent(PipelineResult result, int tasks) throws IOException {
    Map<String, Long> sums = Logging.sums(result);
    if (sums.getOrDefault(Publish.TASKS, 0L) < tasks) {
      throw new IOException("the runner stopped before all rows were acknowledged");
    }
    return new Totals(sums.getOrDefault("rows", 0L), sums.getOrDefault("bytes", 0L));
  }

  private Storage sharedFolder() throws IOException {
    String shared = beam.options().getTempLocation();
    if (shared == null && !beam.isEmbedded()) {
      throw new BadRequestException(
          "a cluster hands its results back in a file; name a folder that its workers and this machine share, with --tempLocation=");
    }
    Storage folder =
        Storage.at(
            shared == null
                ? Location.parse(requireNonNull(System.getProperty("java.io.tmpdir")))
                : locator.locate(shared));
    folder.createFolder("");
    return folder;
  }
}
