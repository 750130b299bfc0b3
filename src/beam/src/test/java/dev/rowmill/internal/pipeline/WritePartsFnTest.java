package dev.rowmill.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.format.PigText;
import dev.rowmill.internal.folder.FolderRun;
import dev.rowmill.internal.folder.IfExists;
import dev.rowmill.internal.folder.Plan;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.plan.Cut;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.RowRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.splittabledofn.OffsetRangeTracker;
import org.apache.beam.sdk.values.OutputBuilder;
import org.junit.jupiter.api.Test;

class WritePartsFnTest {
  private static final Plan PLAN =
      new Plan(
          "test",
          new Division(
              Colspecs.parse(1, 100, List.of("i:1:5:u:0")),
              List.of(new Division.Share("data", new RowRange(0, 100), new Cut(3, 12), 12))),
          PigText.DEFAULT,
          false);

  @Test
  void aShardsRestrictionIsItsPartsAndSplitsAsFarAsAllowed() {
    WritePartsFn fn = fn(RangeFn.SINGLE_UNITS);
    OffsetRange parts = fn.parts(PartsFn.shards(PLAN.division(), 100, new BitSet()).get(1));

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

  private static WritePartsFn fn(int maxSplits) {
    FolderRun run = new FolderRun(Storage.at(Location.parse("unused")), PLAN, IfExists.REFUSE);
    return new WritePartsFn(
        new PartWriter(run, MappingSideInput.build(null, List.of())),
        new JoinLayout(PLAN.division(), List.of(), JoinLayout.Limits.DEFAULT),
        maxSplits);
  }

  private static List<OffsetRange> splits(WritePartsFn fn, OffsetRange parts) {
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
