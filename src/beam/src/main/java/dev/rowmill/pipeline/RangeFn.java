package dev.rowmill.pipeline;

import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.splittabledofn.OffsetRangeTracker;

/**
 * A bounded splittable DoFn over numbered units of work of about one size. It splits into single
 * units up front, because Flink and Spark never split later.
 */
@DoFn.BoundedPerElement
abstract class RangeFn<InputT, OutputT> extends DoFn<InputT, OutputT> {
  private static final long serialVersionUID = 1;

  @SplitRestriction
  public void split(@Restriction OffsetRange units, OutputReceiver<OffsetRange> out) {
    for (long unit = units.getFrom(); unit < units.getTo(); unit++) {
      out.output(new OffsetRange(unit, unit + 1));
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
