package dev.rowmill.internal.pipeline;

import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;

/**
 * A splittable DoFn over a shard's tasks; one claim is one whole task. An element is the range of
 * the shard's tasks, with a bit for each of those that is finished already.
 */
abstract class ShardFn<OutputT> extends RangeFn<KV<OffsetRange, byte[]>, OutputT> {
  private static final long serialVersionUID = 1;

  static final Coder<KV<OffsetRange, byte[]>> SHARD_CODER =
      KvCoder.of(OffsetRange.Coder.of(), ByteArrayCoder.of());

  ShardFn(int maxSplits) {
    super(maxSplits);
  }

  /** The shards that start at these tasks; or, beyond the most, that many runs of them. */
  static List<KV<OffsetRange, byte[]>> shards(int[] starts, int most, BitSet finished) {
    RowRange shards = new RowRange(0, starts.length - 1);
    int count = Math.min(most, starts.length - 1);
    return IntStream.range(0, count)
        .mapToObj(i -> shards.piece(i, count))
        .map(run -> new OffsetRange(starts[(int) run.from()], starts[(int) run.to()]))
        .map(parts ->
            KV.of(parts, finished.get((int) parts.getFrom(), (int) parts.getTo()).toByteArray()))
        .toList();
  }

  /** Into how many restrictions each of those may be split. */
  static int maxSplits(int[] shardStarts, RunnerLimits limits) {
    return limits.isDirect()
        ? Math.max(1, limits.maxRestrictions() / (shardStarts.length - 1))
        : SINGLE_UNITS;
  }

  abstract void process(int task, boolean finished, ProcessContext context) throws IOException;

  @GetInitialRestriction
  public OffsetRange parts(@Element KV<OffsetRange, byte[]> shard) {
    return shard.getKey();
  }

  @ProcessElement
  public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker)
      throws IOException {
    long first = context.element().getKey().getFrom();
    BitSet finished = BitSet.valueOf(context.element().getValue());
    for (long task = tracker.currentRestriction().getFrom(); tracker.tryClaim(task); task++) {
      process((int) task, finished.get((int) (task - first)), context);
    }
  }
}
