package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.join.Pages;
import dev.rowmill.internal.join.Requests;
import dev.rowmill.internal.join.WantedKeys;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the values that parts need from tables which are too large to hold. Only keys and their
 * values are shuffled, never rows. The output is each part's number, with its answers under the
 * numbers of their tables.
 *
 * <pre>
 * shards -> requests --\
 *                       CoGroupByKey on the page -> answers -> GroupByKey on the part
 * tables -> fragments -/
 * </pre>
 */
final class JoinParts
    extends PTransform<
        PCollection<KV<OffsetRange, byte[]>>,
        PCollection<KV<Integer, Iterable<KV<Integer, byte[]>>>>> {
  private static final long serialVersionUID = 1;

  private static final Coder<KV<Long, byte[]>> GROUPED =
      KvCoder.of(VarLongCoder.of(), ByteArrayCoder.of());
  private static final TupleTag<byte[]> REQUESTS = new TupleTag<>("requests");
  private static final TupleTag<byte[]> FRAGMENTS = new TupleTag<>("fragments");

  private final JoinLayout layout;
  private final MappingSideInput held;

  JoinParts(JoinLayout layout, MappingSideInput held) {
    this.layout = layout;
    this.held = held;
  }

  @Override
  public PCollection<KV<Integer, Iterable<KV<Integer, byte[]>>>> expand(
      PCollection<KV<OffsetRange, byte[]>> shards) {
    RunnerLimits limits = new RunnerLimits(shards.getPipeline().getOptions());
    // Keys can depend on a file of weights, but on no other table.
    List<PCollectionView<?>> weights = layout.needsWeights() ? held.views() : List.of();
    MappingSideInput forKeys =
        weights.isEmpty() ? MappingSideInput.build(shards.getPipeline().begin(), List.of()) : held;
    PCollection<KV<Long, byte[]>> requests =
        shards
            .apply(
                "Requests",
                ParDo.of(new RequestsFn(layout, forKeys, limits)).withSideInputs(weights))
            .setCoder(GROUPED);
    PCollection<KV<Long, byte[]>> fragments =
        shards
            .getPipeline()
            .apply("StartPages", Impulse.create())
            .apply(
                "Fragments",
                ParDo.of(new FragmentsFn(layout, forKeys, limits)).withSideInputs(weights))
            .setCoder(GROUPED);
    if (layout.needsMergedPages()) {
      fragments =
          fragments
              .apply("GatherPages", GroupByKey.create())
              .apply("MergePages", ParDo.of(new MergeFn()))
              .setCoder(GROUPED);
    }
    return KeyedPCollectionTuple.of(REQUESTS, requests)
        .and(FRAGMENTS, fragments)
        .apply("ByPage", CoGroupByKey.create())
        .apply("Answers", ParDo.of(new AnswersFn(layout)))
        .setCoder(KvCoder.of(VarIntCoder.of(), KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of())))
        .apply("ByPart", GroupByKey.create());
  }

  static final class RequestsFn extends ShardFn<KV<Long, byte[]>> {
    private static final long serialVersionUID = 1;

    private final JoinLayout layout;
    private final MappingSideInput held;
    private final RowCounters counters = new RowCounters();
    private transient @Nullable Requests requests;

    RequestsFn(JoinLayout layout, MappingSideInput held, RunnerLimits limits) {
      super(maxSplits(layout.layout().shardStarts(), limits));
      this.layout = layout;
      this.held = held;
    }

    @Override
    void process(int part, boolean finished, ProcessContext context) {
      if (requests == null) {
        requests = new Requests(layout, held.resources(context));
      }
      if (!finished && layout.isJoined(part)) {
        requests.send(
            part, (group, request) -> context.output(KV.of(group, counters.shuffled(request))));
      }
    }
  }

  static final class FragmentsFn extends NumberedFn<KV<Long, byte[]>> {
    private static final long serialVersionUID = 1;

    private final JoinLayout layout;
    private final MappingSideInput held;
    private final PerJvm<WantedKeys> shared = new PerJvm<>(WantedKeys.class);
    private final RowCounters counters = new RowCounters();
    private transient @Nullable WantedKeys wanted;

    FragmentsFn(JoinLayout layout, MappingSideInput held, RunnerLimits limits) {
      super(layout.pagings().stream().mapToInt(paging -> paging.table().runs()).toArray(), limits);
      this.layout = layout;
      this.held = held;
    }

    @Override
    void run(int table, int run, ProcessContext context) throws IOException {
      if (wanted == null) {
        Resources resources = held.resources(context);
        wanted = shared.get(() -> new WantedKeys(layout, resources));
      }
      Pages.deal(
          layout,
          table,
          run,
          wanted,
          (group, fragment) -> context.output(KV.of(group, counters.shuffled(fragment))));
    }
  }

  static final class MergeFn extends DoFn<KV<Long, Iterable<byte[]>>, KV<Long, byte[]>> {
    private static final long serialVersionUID = 1;

    private final RowCounters counters = new RowCounters();

    @ProcessElement
    public void process(ProcessContext context) {
      context.output(
          KV.of(
              context.element().getKey(),
              counters.shuffled(Pages.merge(context.element().getValue()))));
    }
  }

  static final class AnswersFn
      extends DoFn<KV<Long, CoGbkResult>, KV<Integer, KV<Integer, byte[]>>> {
    private static final long serialVersionUID = 1;

    private final JoinLayout layout;
    private final RowCounters counters = new RowCounters();

    AnswersFn(JoinLayout layout) {
      this.layout = layout;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      int table = layout.tableOf(context.element().getKey());
      CoGbkResult group = context.element().getValue();
      Pages.answer(
          group.getAll(FRAGMENTS),
          group.getAll(REQUESTS),
          (part, answer) -> context.output(KV.of(part, KV.of(table, counters.shuffled(answer)))));
    }
  }
}
