package dev.rowmill.internal.generate;

import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Program;
import dev.rowmill.spec.RowRange;
import java.util.Arrays;

/** Finds the rows that a table's {@code where}, and its ancestors', keep. Not thread-safe. */
public final class RowFilter {
  private final Program program;
  private final byte[] isKept;
  private long end;

  RowFilter(Program program, Node filter) {
    this.program = program;
    isKept = program.frame().vector(filter).present();
  }

  /**
   * Puts the kept rows of a range into an array, until that has enough, and returns how many. It
   * takes no more than fit.
   */
  public int scan(long from, long to, long[] rows, int enough) {
    int size = 0;
    for (end = from; end < to && size < enough; ) {
      int count = (int) Math.min(Math.min(isKept.length, rows.length - size), to - end);
      program.runFrom(end, count);
      for (int i = 0; i < count; i++) {
        rows[size] = end + i;
        size -= isKept[i];
      }
      end += count;
    }
    return size;
  }

  /** The row after those that the last scan went through. */
  public long end() {
    return end;
  }

  /** Moves the kept ones among some rows to the front, and returns how many. */
  public int keep(long[] rows, int count) {
    int size = 0;
    for (int first = 0; first < count; first += isKept.length) {
      int taken = Math.min(isKept.length, count - first);
      program.run(Arrays.copyOfRange(rows, first, first + taken), taken);
      for (int i = 0; i < taken; i++) {
        rows[size] = rows[first + i];
        size -= isKept[i];
      }
    }
    return size;
  }

  public boolean hasAny(RowRange range) {
    return scan(range.from(), range.to(), new long[isKept.length], 1) > 0;
  }

  public long count(RowRange range) {
    long[] rows = new long[isKept.length];
    long kept = 0;
    for (long row = range.from(); row < range.to(); row = end) {
      kept += scan(row, range.to(), rows, 1);
    }
    return kept;
  }
}
