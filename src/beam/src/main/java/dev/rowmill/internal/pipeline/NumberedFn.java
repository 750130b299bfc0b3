package dev.rowmill.internal.pipeline;

import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;

/** A splittable DoFn over groups of tasks, which are numbered through the groups in turn. */
abstract class NumberedFn<OutputT> extends RangeFn<byte[], OutputT> {
  private static final long serialVersionUID = 1;

  private final int[] tasks;

  NumberedFn(int[] tasks, RunnerLimits limits) {
    super(limits.maxRestrictions());
    this.tasks = tasks;
  }

  abstract void run(int group, int task, ProcessContext context) throws IOException;

  @GetInitialRestriction
  public OffsetRange allTasks() {
    return new OffsetRange(0, IntStream.of(tasks).asLongStream().sum());
  }

  @ProcessElement
  public void process(ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker)
      throws IOException {
    for (long number = tracker.currentRestriction().getFrom(); tracker.tryClaim(number); number++) {
      int group = 0;
      long task = number;
      while (task >= tasks[group]) {
        task -= tasks[group++];
      }
      run(group, (int) task, context);
    }
  }
}
