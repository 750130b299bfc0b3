package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.folder.Json;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.MapReduce;
import dev.rowmill.internal.storage.Storage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Runs {@link MapReduce} work on a runner. The results go to a file, which is the only way back
 * from one.
 */
public final class RunMapReduce<P extends Serializable, R>
    extends PTransform<PBegin, PCollection<Void>> {
  private static final long serialVersionUID = 1;

  private final MapReduce<P, R> work;
  private final List<MappingTable> held;
  private final Class<R> resultType;
  private final Storage folder;
  private final String file = ".rowmill-results-" + UUID.randomUUID();

  /** The workers and this machine must all see the folder. */
  public RunMapReduce(
      MapReduce<P, R> work, Class<R> resultType, List<MappingTable> held, Storage folder) {
    this.work = work;
    this.resultType = resultType;
    this.held = held;
    this.folder = folder;
  }

  @Override
  public PCollection<Void> expand(PBegin begin) {
    MappingSideInput tables = MappingSideInput.build(begin, held);
    return begin
        .apply("Start", Impulse.create())
        .apply(
            "Map",
            ParDo.of(new MapFn<>(work, tables, new RunnerLimits(begin.getPipeline().getOptions())))
                .withSideInputs(tables.views()))
        .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(Serializable.class)))
        .apply("ByGroup", GroupByKey.create())
        .apply("Reduce", ParDo.of(new ReduceFn<>(work, tables)).withSideInputs(tables.views()))
        .setCoder(KvCoder.of(VarIntCoder.of(), KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of())))
        .apply("All", GroupByKey.create())
        .apply("Write", ParDo.of(new WriteFn(folder, file)));
  }

  /**
   * Reads the results, in the order of their groups, once the pipeline is done; and deletes their
   * file.
   */
  public List<R> takeResults() throws IOException {
    if (work.groups() == 0) {
      return List.of();
    }
    try (InputStream in = folder.open(file)) {
      return Json.readAll(in, resultType);
    } finally {
      folder.delete(List.of(file));
    }
  }

  static final class MapFn<P extends Serializable> extends NumberedFn<KV<Integer, Serializable>> {
    private static final long serialVersionUID = 1;

    private final MapReduce<P, ?> work;
    private final MappingSideInput tables;

    MapFn(MapReduce<P, ?> work, MappingSideInput tables, RunnerLimits limits) {
      super(IntStream.range(0, work.groups()).map(work::tasks).toArray(), limits);
      this.work = work;
      this.tables = tables;
    }

    @Override
    void run(int group, int task, ProcessContext context) throws IOException {
      context.output(KV.of(group, work.map(group, task, tables.resources(context))));
    }
  }

  static final class ReduceFn<P extends Serializable>
      extends DoFn<KV<Integer, Iterable<Serializable>>, KV<Integer, KV<Integer, byte[]>>> {
    private static final long serialVersionUID = 1;

    private final MapReduce<P, ?> work;
    private final MappingSideInput tables;

    ReduceFn(MapReduce<P, ?> work, MappingSideInput tables) {
      this.work = work;
      this.tables = tables;
    }

    @ProcessElement
    @SuppressWarnings("unchecked") // They come from this work's map.
    public void process(ProcessContext context) {
      int group = context.element().getKey();
      Object result =
          work.reduce(
              group,
              (Iterator<P>) context.element().getValue().iterator(),
              tables.resources(context));
      context.output(KV.of(0, KV.of(group, Json.write(result))));
    }
  }

  static final class WriteFn extends DoFn<KV<Integer, Iterable<KV<Integer, byte[]>>>, Void> {
    private static final long serialVersionUID = 1;

    private final Storage folder;
    private final String file;

    WriteFn(Storage folder, String file) {
      this.folder = folder;
      this.file = file;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      SortedMap<Integer, byte[]> results = new TreeMap<>();
      context
          .element()
          .getValue()
          .forEach(result -> results.put(result.getKey(), result.getValue()));
      // An earlier attempt may have left one.
      folder.delete(List.of(file));
      try (OutputStream out =
          new BufferedOutputStream(Channels.newOutputStream(folder.create(file)))) {
        for (byte[] result : results.values()) {
          out.write(result);
        }
      }
    }
  }
}
