package dev.rowmill.internal.stream;

import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table on its way to an outlet. Not thread-safe. */
final class Feed {
  /** A stop is noticed after this many rows, however slow the reader is. */
  static final int STEP_ROWS = 1024;

  private final String table;
  private final Outlet.TableWriter writer;
  private final @Nullable Timeline timeline;
  private final long end;
  private long next;
  private long due;

  Feed(String table, Outlet.TableWriter writer, RowRange positions, Optional<Timeline> timeline) {
    this.table = table;
    this.writer = writer;
    this.timeline = timeline.orElse(null);
    end = positions.to();
    moveTo(positions.from());
  }

  String table() {
    return table;
  }

  RowRange rest() {
    return new RowRange(next, end);
  }

  boolean isDone() {
    return next == end;
  }

  boolean isTimed() {
    return timeline != null;
  }

  /** The time of the next row, in microseconds from the start. */
  long due() {
    return due;
  }

  /** Writes the next rows, as far as they are due by that time. */
  void step(long time) throws IOException {
    RowRange rows =
        new RowRange(next, timeline == null ? end : Math.min(end, timeline.rowsBefore(time + 1)))
            .take(next, STEP_ROWS);
    writer.write(rows);
    moveTo(rows.to());
  }

  private void moveTo(long position) {
    next = position;
    due = timeline == null || isDone() ? 0 : timeline.timeOf(next);
  }
}
