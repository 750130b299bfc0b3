package dev.rowmill.pipeline;

import dev.rowmill.folder.FolderRun;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.plan.Cut;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Shards, then a splittable DoFn that stages their parts, then the commit; outputs the folder. */
public final class WriteFolder extends PTransform<PBegin, PCollection<String>> {
  private static final long serialVersionUID = 1;

  /**
   * DirectRunner's time grows with the square of the restrictions, so beyond these it gets runs of
   * shards.
   */
  private static final int MAX_DIRECT_RESTRICTIONS = 512;

  private final FolderRun run;
  private final List<MappingTable> tables;
  private final boolean started;

  /** {@code started} says that the caller starts the run itself, before the pipeline. */
  public WriteFolder(FolderRun run, List<MappingTable> tables, boolean started) {
    this.run = run;
    this.tables = tables;
    this.started = started;
  }

  @Override
  public PCollection<String> expand(PBegin begin) {
    Cut cut = run.plan().cut();
    int maxSplits = RangeFn.SINGLE_UNITS;
    if (RangeFn.isOnDirectRunner(begin)) {
      cut = new Cut(Math.min(cut.shards(), MAX_DIRECT_RESTRICTIONS), cut.parts());
      maxSplits = MAX_DIRECT_RESTRICTIONS / cut.shards();
    }
    MappingSideInput mappings = MappingSideInput.build(begin, run.plan().selection(), tables);
    return begin
        .apply("Start", Impulse.create())
        .apply("Shards", ParDo.of(new ShardsFn(run, cut, started)))
        .setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()))
        .apply(
            "WriteParts",
            ParDo.of(new WritePartsFn(run, cut, maxSplits, mappings))
                .withSideInputs(mappings.views()))
        .setCoder(KvCoder.of(VarIntCoder.of(), VarIntCoder.of()))
        .apply("AwaitParts", GroupByKey.create())
        .apply("Commit", ParDo.of(new CommitFn(run)))
        .setCoder(StringUtf8Coder.of());
  }

  /** Outputs each shard's number, with a bit for each of its parts that is finished already. */
  static final class ShardsFn extends DoFn<byte[], KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final FolderRun run;
    private final Cut cut;
    private final boolean started;

    ShardsFn(FolderRun run, Cut cut, boolean started) {
      this.cut = cut;
      this.run = run;
      this.started = started;
    }

    @ProcessElement
    public void process(OutputReceiver<KV<Integer, byte[]>> out) throws IOException {
      if (!started) {
        run.start();
      }
      BitSet kept = run.partsToKeep();
      for (int shard = 0; shard < cut.shards(); shard++) {
        out.output(
            KV.of(shard, kept.get(cut.firstPart(shard), cut.firstPart(shard + 1)).toByteArray()));
      }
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
