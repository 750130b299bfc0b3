package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.folder.FolderRun;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Mappings;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** Shards, then the DoFns that stage their parts, then the commit; outputs the folder. */
public final class WriteFolder extends PTransform<PBegin, PCollection<String>> {
  private static final long serialVersionUID = 1;
  private static final Coder<KV<Integer, Integer>> FINISHED =
      KvCoder.of(VarIntCoder.of(), VarIntCoder.of());

  private final FolderRun run;
  private final Mappings mappings;
  private final JoinLayout join;
  private final boolean started;

  /** {@code started} says that the caller starts the run itself, before the pipeline. */
  public WriteFolder(
      FolderRun run, Mappings mappings, JoinLayout.Limits joinLimits, boolean started) {
    this.run = run;
    this.mappings = mappings;
    this.started = started;
    join = new JoinLayout(run.plan().division(), mappings.joined(), joinLimits);
  }

  /** At least what the runner will shuffle. */
  public double shuffledBytes() {
    return join.shuffledBytes();
  }

  @Override
  public PCollection<String> expand(PBegin begin) {
    RunnerLimits limits = new RunnerLimits(begin.getPipeline().getOptions());
    MappingSideInput held = MappingSideInput.build(begin, mappings.held());
    PartWriter writer = new PartWriter(run, held);
    PCollection<KV<OffsetRange, byte[]>> shards =
        prepare(begin)
            .apply("Shards", ParDo.of(new ShardsFn(run, limits.maxRestrictions())))
            .setCoder(PartsFn.SHARD_CODER);
    PCollection<KV<Integer, Integer>> finished =
        shards
            .apply(
                "WriteParts",
                ParDo.of(new WritePartsFn(writer, join, PartsFn.maxSplits(join.division(), limits)))
                    .withSideInputs(held.views()))
            .setCoder(FINISHED);
    if (!mappings.joined().isEmpty()) {
      limits.checkFits(join, mappings);
      PCollection<KV<Integer, Integer>> joined =
          shards
              .apply("Join", new JoinParts(join, held))
              .apply(
                  "WriteJoinedParts",
                  ParDo.of(new WriteJoinedFn(writer, join)).withSideInputs(held.views()))
              .setCoder(FINISHED);
      finished = PCollectionList.of(finished).and(joined).apply("AllParts", Flatten.pCollections());
    }
    return finished
        .apply("AwaitParts", GroupByKey.create())
        .apply("Commit", ParDo.of(new CommitFn(run)))
        .setCoder(StringUtf8Coder.of());
  }

  /** One element, once the folder is claimed and every input can be read from any line. */
  private PCollection<?> prepare(PBegin begin) {
    PCollection<byte[]> start = begin.apply("Start", Impulse.create());
    if (!started) {
      start = start.apply("Claim", ParDo.of(new ClaimFn(run))).setCoder(ByteArrayCoder.of());
    }
    return run.plainCopies().isEmpty()
        ? start
        : start
            .apply("Decompress", ParDo.of(new DecompressFn(run)))
            .setCoder(FINISHED)
            .apply("AwaitInput", GroupByKey.create());
  }

  static final class ClaimFn extends DoFn<byte[], byte[]> {
    private static final long serialVersionUID = 1;

    private final FolderRun run;

    ClaimFn(FolderRun run) {
      this.run = run;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      run.start();
      context.output(context.element());
    }
  }

  static final class DecompressFn extends RangeFn<byte[], KV<Integer, Integer>> {
    private static final long serialVersionUID = 1;

    private final FolderRun run;

    DecompressFn(FolderRun run) {
      super(SINGLE_UNITS);
      this.run = run;
    }

    @GetInitialRestriction
    public OffsetRange files() {
      return new OffsetRange(0, run.plainCopies().size());
    }

    @ProcessElement
    public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker)
        throws IOException {
      for (long file = tracker.currentRestriction().getFrom(); tracker.tryClaim(file); file++) {
        run.writePlainCopy((int) file);
        context.output(KV.of(0, (int) file));
      }
    }
  }

  static final class ShardsFn extends DoFn<Object, KV<OffsetRange, byte[]>> {
    private static final long serialVersionUID = 1;

    private final FolderRun run;
    private final int most;

    ShardsFn(FolderRun run, int most) {
      this.run = run;
      this.most = most;
    }

    @ProcessElement
    public void process(OutputReceiver<KV<OffsetRange, byte[]>> out) throws IOException {
      PartsFn.shards(run.plan().division(), most, run.partsToKeep()).forEach(out::output);
    }
  }

  static final class WriteJoinedFn extends JoinedPartFn<KV<Integer, Integer>> {
    private static final long serialVersionUID = 1;

    private final PartWriter writer;

    WriteJoinedFn(PartWriter writer, JoinLayout join) {
      super(join);
      this.writer = writer;
    }

    @Override
    void generate(int part, Map<MappingTable, Lookup> lookups, ProcessContext context)
        throws IOException {
      writer.write(part, lookups, context);
      context.output(KV.of(0, part));
    }
  }

  static final class CommitFn extends DoFn<KV<Integer, Iterable<Integer>>, String> {
    private static final long serialVersionUID = 1;

    private final FolderRun run;

    CommitFn(FolderRun run) {
      this.run = run;
    }

    @ProcessElement
    public void process(OutputReceiver<String> out) throws IOException {
      run.commit();
      out.output(run.location());
    }
  }
}
