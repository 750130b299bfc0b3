package dev.rowmill.spec;

import dev.rowmill.internal.change.BatchPlaces;
import dev.rowmill.internal.change.History;
import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;

/** The rows from {@code from}, included and counted from 0, to {@code to}, excluded. */
public record RowRange(long from, long to) implements Serializable {
  public RowRange {
    Checks.range("the end of a row range", to, 0, Long.MAX_VALUE);
    Checks.range("the start of a row range", from, 0, to);
  }

  public static RowRange allOf(Table table) {
    return new RowRange(0, table.rows());
  }

  /**
   * All row numbers of a table in its spec's view. Those of batches are the places at which changes
   * are looked for.
   */
  public static RowRange allOf(Spec spec, String table) {
    View view = spec.view();
    History history = History.of(spec, table);
    return new RowRange(
        0, view.isChanges() ? new BatchPlaces(history, view).count() : history.rows());
  }

  public long count() {
    return to - from;
  }

  /** Piece {@code index} of {@code pieces}, whose sizes differ by one row at most. */
  public RowRange piece(int index, int pieces) {
    return new RowRange(boundary(index, pieces), boundary(index + 1, pieces));
  }

  /** At most {@code rows} rows, starting at row {@code start}. */
  public RowRange take(long start, long rows) {
    return new RowRange(start, start + Math.min(rows, to - start));
  }

  private long boundary(int index, int pieces) {
    return from + count() / pieces * index + count() % pieces * index / pieces;
  }
}
