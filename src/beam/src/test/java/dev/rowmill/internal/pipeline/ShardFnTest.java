package dev.rowmill.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.splittabledofn.OffsetRangeTracker;
import org.apache.beam.sdk.values.OutputBuilder;
import org.junit.jupiter.api.Test;

class ShardFnTest {
  private static final int[] SHARD_STARTS = {0, 4, 8, 12};

  @Test
  void aShardsRestrictionIsItsPartsAndSplitsAsFarAsAllowed() {
    ShardFn<Void> fn = fn(RangeFn.SINGLE_UNITS);
    OffsetRange parts = fn.parts(ShardFn.shards(SHARD_STARTS, 100, new BitSet()).get(1));

    assertThat(parts).isEqualTo(new OffsetRange(4, 8));
    assertThat(fn.size(parts)).isEqualTo(4);
    assertThat(splits(fn, parts))
        .containsExactly(
            new OffsetRange(4, 5),
            new OffsetRange(5, 6),
            new OffsetRange(6, 7),
            new OffsetRange(7, 8));
    assertThat(splits(fn(2), parts)).containsExactly(new OffsetRange(4, 6), new OffsetRange(6, 8));
  }

  @Test
  void aCheckpointFallsBetweenWholeParts() {
    OffsetRangeTracker tracker = fn(1).tracker(new OffsetRange(4, 8));
    assertThat(tracker.tryClaim(4L)).isTrue();
    assertThat(tracker.trySplit(0).getResidual()).isEqualTo(new OffsetRange(5, 8));
  }

  private static ShardFn<Void> fn(int maxSplits) {
    return new ShardFn<>(maxSplits) {
      @Override
      void process(int task, boolean finished, ProcessContext context) {}
    };
  }

  private static List<OffsetRange> splits(ShardFn<Void> fn, OffsetRange parts) {
    List<OffsetRange> splits = new ArrayList<>();
    fn.split(
        parts,
        new DoFn.OutputReceiver<>() {
          @Override
          public void output(OffsetRange split) {
            splits.add(split);
          }

          @Override
          public OutputBuilder<OffsetRange> builder(OffsetRange split) {
            throw new UnsupportedOperationException();
          }
        });
    return splits;
  }
}
