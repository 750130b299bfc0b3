package dev.rowmill.internal.pipeline;

import dev.rowmill.spec.RowRange;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.splittabledofn.OffsetRangeTracker;

/**
 * A bounded splittable DoFn over numbered units of work of about one size. It splits up front, into
 * single units if it may, because Flink and Spark never split later.
 */
@DoFn.BoundedPerElement
abstract class RangeFn<InputT, OutputT> extends DoFn<InputT, OutputT> {
  private static final long serialVersionUID = 1;

  static final int SINGLE_UNITS = Integer.MAX_VALUE;

  private final int maxSplits;

  RangeFn(int maxSplits) {
    this.maxSplits = maxSplits;
  }

  @SplitRestriction
  public void split(@Restriction OffsetRange units, OutputReceiver<OffsetRange> out) {
    RowRange all = new RowRange(units.getFrom(), units.getTo());
    int splits = (int) Math.min(maxSplits, all.count());
    for (int split = 0; split < splits; split++) {
      RowRange piece = all.piece(split, splits);
      out.output(new OffsetRange(piece.from(), piece.to()));
    }
  }

  @GetSize
  public double size(@Restriction OffsetRange units) {
    return (double) (units.getTo() - units.getFrom());
  }

  @NewTracker
  public OffsetRangeTracker tracker(@Restriction OffsetRange units) {
    return new OffsetRangeTracker(units);
  }

  @GetRestrictionCoder
  public Coder<OffsetRange> restrictionCoder() {
    return OffsetRange.Coder.of();
  }
}
