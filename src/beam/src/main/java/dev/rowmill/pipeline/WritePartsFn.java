package dev.rowmill.pipeline;

import dev.rowmill.folder.FolderRun;
import dev.rowmill.format.RangeEncoder;
import dev.rowmill.plan.Cut;
import java.io.IOException;
import java.util.BitSet;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Generates, encodes and stages a shard's parts; one claim is one whole file. Rows never enter the
 * runner, which would cost more than making them: only the numbers of finished parts do, under one
 * key.
 */
final class WritePartsFn extends RangeFn<KV<Integer, byte[]>, KV<Integer, Integer>> {
  private static final long serialVersionUID = 1;

  private static final Logger LOG = LoggerFactory.getLogger(WritePartsFn.class);

  private final FolderRun run;
  private final Cut cut;
  private final MappingSideInput mappings;
  private final RowCounters counters = new RowCounters();
  private transient @Nullable RangeEncoder encoder;

  WritePartsFn(FolderRun run, Cut cut, int maxSplits, MappingSideInput mappings) {
    super(maxSplits);
    this.cut = cut;
    this.run = run;
    this.mappings = mappings;
  }

  @GetInitialRestriction
  public OffsetRange parts(@Element KV<Integer, byte[]> shard) {

    return new OffsetRange(cut.firstPart(shard.getKey()), cut.firstPart(shard.getKey() + 1));
  }

  @ProcessElement
  public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker)
      throws IOException {
    long firstPart = parts(context.element()).getFrom();
    BitSet kept = BitSet.valueOf(context.element().getValue());
    for (long part = tracker.currentRestriction().getFrom(); tracker.tryClaim(part); part++) {
      if (!kept.get((int) (part - firstPart))) {
        if (encoder == null) {
          encoder = new RangeEncoder(mappings.generator(context), run.plan().format());
        }
        FolderRun.Tally written = run.writePart((int) part, encoder);
        counters.addRows(written.rows());
        counters.addBytes(written.bytes());
        LOG.info("Wrote {}", cut.partName((int) part));
      }
      context.output(KV.of(0, (int) part));
    }
  }
}
