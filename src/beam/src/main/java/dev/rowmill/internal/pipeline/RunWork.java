package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.work.Work;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Runs {@link Work} on a runner, once its one input element says that it is started. The output is
 * each group's number with its result.
 *
 * <pre>
 * shards --> splittable DoFn (side input: mapping tables) --> GroupByKey --> finish
 *        \-> join (CoGroupByKey) --> joined tasks ----------/
 *        \-> scans --> GroupByKey --> shuffled tasks ------/
 * </pre>
 */
public final class RunWork<P extends Serializable>
    extends PTransform<PCollection<?>, PCollection<KV<Integer, Serializable>>> {
  private static final long serialVersionUID = 1;
  private static final Coder<KV<Integer, Serializable>> BY_GROUP =
      KvCoder.of(VarIntCoder.of(), NullableCoder.of(SerializableCoder.of(Serializable.class)));

  private final Work<P, ?> work;

  public RunWork(Work<P, ?> work) {
    this.work = work;
  }

  /** Starts the work in the pipeline too, and outputs that text once it is done. */
  public static PCollection<String> startAndRun(PBegin begin, Work<?, ?> work, String output) {
    return begin
        .apply("Impulse", Impulse.create())
        .apply("Start", ParDo.of(new StartFn(work)))
        .apply("Run", new RunWork<>(work))
        .apply("Done", MapElements.into(TypeDescriptors.strings()).via(result -> output));
  }

  @Override
  public PCollection<KV<Integer, Serializable>> expand(PCollection<?> started) {
    RunnerLimits limits = new RunnerLimits(started.getPipeline().getOptions());
    MappingSideInput held = MappingSideInput.build(started.getPipeline().begin(), work.held());
    PCollection<?> ready =
        work.preparation().isEmpty()
            ? started
            : started.apply("Prepare", new RunWork<>(work.preparation().get()));
    PCollection<KV<OffsetRange, byte[]>> shards =
        ready
            .apply("Shards", ParDo.of(new ShardsFn(work, limits.maxRestrictions())))
            .setCoder(ShardFn.SHARD_CODER);
    PCollection<KV<Integer, Serializable>> results =
        shards
            .apply(
                "Tasks",
                ParDo.of(new TasksFn(work, held, ShardFn.maxSplits(work.shardStarts(), limits)))
                    .withSideInputs(held.views()))
            .setCoder(BY_GROUP);
    if (work.join().isPresent()) {
      JoinLayout join = work.join().get();
      limits.checkFits(join, work.held());
      PCollection<KV<Integer, Serializable>> joined =
          shards
              .apply("Join", new JoinParts(join, held))
              .apply(
                  "JoinedTasks",
                  ParDo.of(new JoinedTasksFn(new TaskRunner<>(work, held), join))
                      .withSideInputs(held.views()))
              .setCoder(BY_GROUP);
      results = PCollectionList.of(results).and(joined).apply("AllTasks", Flatten.pCollections());
    }
    if (work.shuffle().isPresent()) {
      PCollection<KV<Integer, Serializable>> shuffled =
          ready
              .apply("Shuffle", new ShuffleRows(work, held))
              .apply(
                  "ShuffledTasks",
                  ParDo.of(new ShuffledTasksFn(new TaskRunner<>(work, held)))
                      .withSideInputs(held.views()))
              .setCoder(BY_GROUP);
      results =
          PCollectionList.of(results).and(shuffled).apply("WithShuffled", Flatten.pCollections());
    }
    // A commit needs no table, and would only have the runner hold them once more.
    MappingSideInput toFinish =
        work instanceof Write
            ? MappingSideInput.build(started.getPipeline().begin(), List.of())
            : held;
    return results
        .apply("ByGroup", GroupByKey.create())
        .apply("Finish", ParDo.of(new FinishFn<>(work, toFinish)).withSideInputs(toFinish.views()))
        .setCoder(BY_GROUP);
  }

  static final class StartFn extends DoFn<byte[], byte[]> {
    private static final long serialVersionUID = 1;
    private final Work<?, ?> work;

    StartFn(Work<?, ?> work) {
      this.work = work;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      work.start();
      context.output(context.element());
    }
  }

  static final class ShardsFn extends DoFn<Object, KV<OffsetRange, byte[]>> {
    private static final long serialVersionUID = 1;
    private final Work<?, ?> work;
    private final int most;

    ShardsFn(Work<?, ?> work, int most) {
      this.work = work;
      this.most = most;
    }

    @ProcessElement
    public void process(OutputReceiver<KV<OffsetRange, byte[]>> out) throws IOException {
      ShardFn.shards(work.shardStarts(), most, work.finishedTasks()).forEach(out::output);
    }
  }

  /**
   * Runs the tasks that need no join or shuffle. For each other it outputs a null, so that every
   * group is finished.
   */
  static final class TasksFn extends ShardFn<KV<Integer, Serializable>> {
    private static final long serialVersionUID = 1;
    private final Work<?, ?> work;
    private final TaskRunner<?> runner;

    TasksFn(Work<?, ?> work, MappingSideInput held, int maxSplits) {
      super(maxSplits);
      this.work = work;
      runner = new TaskRunner<>(work, held);
    }

    @Override
    void process(int task, boolean finished, ProcessContext context) throws IOException {
      if (finished
          || work.join().filter(join -> join.isJoined(task)).isPresent()
          || work.shuffle().filter(shuffle -> shuffle.feeds(task)).isPresent()) {
        context.output(KV.of(work.groupOf(task), null));
      } else {
        runner.run(task, Map.of(), context);
      }
    }
  }

  static final class JoinedTasksFn extends JoinedPartFn<KV<Integer, Serializable>> {
    private static final long serialVersionUID = 1;
    private final TaskRunner<?> runner;

    JoinedTasksFn(TaskRunner<?> runner, JoinLayout join) {
      super(join);
      this.runner = runner;
    }

    @Override
    void generate(int task, Map<MappingTable, Lookup> lookups, ProcessContext context)
        throws IOException {
      runner.run(task, lookups, context);
    }
  }

  static final class ShuffledTasksFn
      extends DoFn<KV<Integer, Iterable<byte[]>>, KV<Integer, Serializable>> {
    private static final long serialVersionUID = 1;

    private final TaskRunner<?> runner;

    ShuffledTasksFn(TaskRunner<?> runner) {
      this.runner = runner;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      List<byte[]> received = new ArrayList<>();
      context.element().getValue().forEach(received::add);
      runner.runShuffled(context.element().getKey(), received, context);
    }
  }

  static final class FinishFn<P extends Serializable>
      extends DoFn<KV<Integer, Iterable<Serializable>>, KV<Integer, Serializable>> {
    private static final long serialVersionUID = 1;
    private final Work<P, ?> work;
    private final MappingSideInput held;

    FinishFn(Work<P, ?> work, MappingSideInput held) {
      this.work = work;
      this.held = held;
    }

    @ProcessElement
    @SuppressWarnings("unchecked") // The results come from this work's tasks.
    public void process(ProcessContext context) throws IOException {
      int group = context.element().getKey();
      P merged = null;
      for (Serializable next : context.element().getValue()) {
        // A DoFn must not change its input, and a merge may change its first argument.
        merged =
            next == null
                ? merged
                : merged == null
                    ? SerializableUtils.clone((P) next)
                    : work.merge(group, merged, (P) next);
      }
      context.output(KV.of(group, work.finish(group, merged, held.resources(context))));
    }
  }
}
