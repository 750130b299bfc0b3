package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.pipeline.RunMapReduce;
import dev.rowmill.internal.plan.MapReduce;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.jspecify.annotations.Nullable;

/** Runs {@link MapReduce} work on this machine's cores, or on a runner. */
final class Work {
  private Work() {}

  static <P extends Serializable, R> List<R> run(
      MapReduce<P, R> work,
      Class<R> resultType,
      List<MappingTable> held,
      @Nullable BeamOptions beam,
      Locator locator)
      throws IOException {
    if (beam == null || work.groups() == 0) {
      return work.runHere(Resources.holding(held));
    }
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
    RunMapReduce<P, R> transform = new RunMapReduce<>(work, resultType, held, folder);
    Pipeline pipeline =
        beam.newPipeline(
            new Engine.Job(
                IntStream.range(0, work.groups()).map(work::tasks).sum(),
                new Mappings(held, List.of()).heldBytes(),
                work.shuffledBytes()));
    pipeline.apply("Rowmill", transform);
    pipeline.run().waitUntilFinish();
    return transform.takeResults();
  }
}
