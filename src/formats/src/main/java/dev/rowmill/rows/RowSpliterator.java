package dev.rowmill.rows;

import dev.rowmill.spec.RowRange;
import java.util.Collections;
import java.util.Iterator;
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
  private RowRange left;
  private long splits;
  private @Nullable RowCursor cursor;
  private Iterator<Row> ready = Collections.emptyIterator();

  RowSpliterator(RowRange positions, Supplier<RowCursor> cursors) {
    left = positions;
    this.cursors = cursors;
  }

  @Override
  public boolean tryAdvance(Consumer<? super Row> action) {
    while (!ready.hasNext()) {
      if (left.count() == 0) {
        return false;
      }
      cursor = cursor != null ? cursor : cursors.get();
      ready = cursor.read(left);
      left = new RowRange(cursor.end(), left.to());
    }
    action.accept(ready.next());
    return true;
  }

  @Override
  public @Nullable Spliterator<Row> trySplit() {
    if (ready.hasNext() || left.count() < MIN_SPLIT_ROWS) {
      return null;
    }
    splits++;
    RowRange first = left.take(left.from(), Math.min(left.count() / 2, splits * MIN_SPLIT_ROWS));
    left = new RowRange(first.to(), left.to());
    return new RowSpliterator(first, cursors);
  }

  @Override
  public long estimateSize() {
    return left.count();
  }

  @Override
  public int characteristics() {
    return ORDERED | NONNULL | IMMUTABLE;
  }
}
