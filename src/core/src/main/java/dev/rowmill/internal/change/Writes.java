package dev.rowmill.internal.change;

import dev.rowmill.internal.distribution.ChildCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The batches in which a table's rows are written: by their own updates, and by the changes of
 * children that their totals follow. Not thread-safe.
 */
public final class Writes {
  private final History history;
  private final Children[] children;

  /**
   * Rows per parent that a total is over. {@code writes} is null if only their deletes can move it.
   */
  public static final class Children {
    private final History history;
    private final ChildCounts counts;
    private final @Nullable Writes writes;

    public Children(History history, @Nullable Writes writes) {
      this.history = history;
      this.writes = writes;
      counts = history.childCounts().get();
    }

    private long fate(long row, int age) {
      return history.deletes() ? history.fate(row, age) : History.ALIVE;
    }
  }

  public Writes(History history, List<Children> children) {
    this.history = history;
    this.children = children.toArray(new Children[0]);
  }

  /** Sets all ones where a batch writes a row that is alive and was born before it, and else 0. */
  public void writtenIn(long[] rows, long[] births, long[] batches, long[] out, int count) {
    history.updatedIn(rows, batches, out, count);
    for (int i = 0; children.length > 0 && i < count; i++) {
      out[i] =
          out[i] != 0 || hasChildChangedIn(rows[i], (int) births[i], (int) batches[i]) ? -1 : 0;
    }
  }

  private boolean isWrittenIn(long row, int birth, int batch) {
    return history.isUpdatedIn(row, batch) || hasChildChangedIn(row, birth, batch);
  }

  private boolean hasChildChangedIn(long row, int birth, int batch) {
    boolean isWritten = false;
    for (Children table : children) {
      for (long child = table.counts.rowsOf(row), end = table.counts.rowsOf(row + 1);
          child < end && !isWritten;
          child++) {
        long fate = table.fate(child, batch - birth);
        isWritten =
            fate == History.JUST_DELETED
                || (fate == History.ALIVE
                    && table.writes != null
                    && table.writes.isWrittenIn(child, birth, batch));
      }
    }
    return isWritten;
  }

  /** The last batch up to that one which writes a row; its birth, if no other does. */
  public int last(long row, int birth, int batch) {
    int last = Math.max(birth, history.lastUpdate(row, birth, batch));
    for (Children table : children) {
      for (long child = table.counts.rowsOf(row), end = table.counts.rowsOf(row + 1);
          child < end && last < batch;
          child++) {
        if (table.fate(child, batch - birth) != History.ALIVE) {
          last = Math.max(last, birth + table.history.lifetime(child));
        } else if (table.writes != null) {
          last = Math.max(last, table.writes.last(child, birth, batch));
        }
      }
    }
    return last;
  }
}
