package dev.rowmill.pipeline;

import dev.rowmill.mapping.MappingTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;

/**
 * A splittable DoFn over the runs of some mapping tables, which are numbered through the tables in
 * turn.
 */
abstract class TableRunsFn<OutputT> extends RangeFn<byte[], OutputT> {
  private static final long serialVersionUID = 1;

  private final int[] runs;

  TableRunsFn(List<MappingTable> tables, RunnerLimits limits) {
    super(limits.maxRestrictions());
    runs = tables.stream().mapToInt(MappingTable::runs).toArray();
  }

  abstract void read(int table, int run, ProcessContext context) throws IOException;

  @GetInitialRestriction
  public OffsetRange runs() {
    return new OffsetRange(0, IntStream.of(runs).asLongStream().sum());
  }

  @ProcessElement
  public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker)
      throws IOException {
    for (long number = tracker.currentRestriction().getFrom(); tracker.tryClaim(number); number++) {
      int table = 0;
      long run = number;
      while (run >= runs[table]) {
        run -= runs[table++];
      }
      read(table, (int) run, context);
    }
  }
}
