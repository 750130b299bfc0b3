package dev.rowmill.internal.stream;

import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.time.Rate;
import dev.rowmill.spec.RowRange;
import org.jspecify.annotations.Nullable;

/** When the rows of a {@link Feed} are due, in microseconds from the start. */
interface Schedule {
  /** A stop is noticed after this many rows, however slow the reader is. */
  int STEP_ROWS = 1024;

  /** The time of the next row, which is at that position or after it. */
  long timeOf(long position);

  /** Takes the next few positions, as far as they are due by that time. */
  RowRange take(RowRange rest, long time);

  /** Has the next row come no sooner than that, if its time is not its own. */
  default void restartAt(long time) {}

  /** Each row number has its time. */
  record ByRow(Timeline timeline) implements Schedule {
    @Override
    public long timeOf(long position) {
      return timeline.timeOf(position);
    }

    @Override
    public RowRange take(RowRange rest, long time) {
      return new RowRange(rest.from(), Math.min(rest.to(), timeline.rowsBefore(time + 1)))
          .take(rest.from(), STEP_ROWS);
    }
  }

  /** The rows that are written are evenly spaced, however many positions lie between them. */
  final class ByCount implements Schedule {
    private static final long MOST_SEARCHED = 1 << 20;

    private final Rate rate;
    private final @Nullable RowFilter filter;
    private long start;
    private long taken;

    ByCount(Rate rate, @Nullable RowFilter filter) {
      this.rate = rate;
      this.filter = filter;
    }

    @Override
    public long timeOf(long position) {
      return start + rate.timeOf(taken);
    }

    @Override
    public RowRange take(RowRange rest, long time) {
      int due =
          (int)
              (time >= start + rate.timeOf(taken + STEP_ROWS)
                  ? STEP_ROWS
                  : Math.min(STEP_ROWS, rate.rowsBefore(time - start + 1) - taken));
      if (filter == null) {
        RowRange rows = rest.take(rest.from(), due);
        taken += rows.count();
        return rows;
      }
      taken +=
          filter.scan(rest.from(), rest.take(rest.from(), MOST_SEARCHED).to(), new long[due], due);
      return new RowRange(rest.from(), filter.end());
    }

    @Override
    public void restartAt(long time) {
      start = time;
      taken = 0;
    }
  }
}
