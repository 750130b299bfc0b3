package dev.rowmill.internal.stream;

import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table on its way to an outlet. Not thread-safe. */
final class Feed {
  private final String table;
  private final Outlet.TableWriter writer;
  private final @Nullable Schedule schedule;
  private final long end;
  private long pause;
  private long next;
  private long due;

  Feed(String table, Outlet.TableWriter writer, RowRange positions, Optional<Schedule> schedule) {
    this.table = table;
    this.writer = writer;
    this.schedule = schedule.orElse(null);
    end = positions.to();
    pause = end;
    moveTo(positions.from());
  }

  String table() {
    return table;
  }

  RowRange rest() {
    return new RowRange(next, end);
  }

  boolean isDone() {
    return next >= pause;
  }

  boolean isTimed() {
    return schedule != null;
  }

  /** The time of the next row, in microseconds from the start. */
  long due() {
    return due;
  }

  /** Has the feed go on from that time, and be done at that position. */
  void resume(long time, long position) {
    pause = Math.min(end, position);
    if (schedule != null) {
      schedule.restartAt(time);
    }
    due = time;
  }

  /** Writes the next rows, as far as they are due by that time. */
  void step(long time) throws IOException {
    RowRange rest = new RowRange(next, pause);
    RowRange rows =
        schedule == null ? rest.take(next, Schedule.STEP_ROWS) : schedule.take(rest, time);
    writer.write(rows);
    moveTo(rows.to());
  }

  private void moveTo(long position) {
    next = position;
    due = schedule == null ? due : schedule.timeOf(next);
  }
}
