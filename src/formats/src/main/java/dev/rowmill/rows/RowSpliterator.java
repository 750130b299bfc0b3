package dev.rowmill.rows;

import dev.rowmill.spec.RowRange;
import java.util.List;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows at some positions. It splits off ever longer starts, since with halves a parallel {@code
 * limit} would buffer rows from far ahead.
 */
final class RowSpliterator implements Spliterator<Row> {
  /** Fewer rows are not worth compiling another batch. */
  private static final long MIN_SPLIT_ROWS = 1 << 14;

  private final Supplier<RowCursor> cursors;
  private final boolean isSized;
  private RowRange left;
  private long splits;
  private @Nullable RowCursor cursor;
  private List<Row> ready = List.of();
  private int next;

  /** {@code isSized} says that every position has a row. */
  RowSpliterator(RowRange positions, boolean isSized, Supplier<RowCursor> cursors) {
    left = positions;
    this.isSized = isSized;
    this.cursors = cursors;
  }

  @Override
  public boolean tryAdvance(Consumer<? super Row> action) {
    while (next == ready.size()) {
      if (left.count() == 0) {
        return false;
      }
      cursor = cursor != null ? cursor : cursors.get();
      ready = cursor.read(left);
      next = 0;
      left = new RowRange(cursor.end(), left.to());
    }
    action.accept(ready.get(next++));
    return true;
  }

  @Override
  public @Nullable Spliterator<Row> trySplit() {
    if (next < ready.size() || left.count() < MIN_SPLIT_ROWS) {
      return null;
    }
    splits++;
    RowRange first = left.take(left.from(), Math.min(left.count() / 2, splits * MIN_SPLIT_ROWS));
    left = new RowRange(first.to(), left.to());
    return new RowSpliterator(first, isSized, cursors);
  }

  @Override
  public long estimateSize() {
    return left.count() + (ready.size() - next);
  }

  @Override
  public int characteristics() {
    return ORDERED | NONNULL | IMMUTABLE | (isSized ? SIZED | SUBSIZED : 0);
  }
}
