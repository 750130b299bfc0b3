package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Program;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of a table, a vector to a column. Refilled in place; not thread-safe. */
public final class Batch {
  private final Program program;
  private final Map<String, Vector> columns;

  private final @Nullable RowFilter filter;
  private final @Nullable RowList order;
  private final long[] kept;
  private long end;

  Batch(
      Program program,
      Map<String, Vector> columns,
      @Nullable RowFilter filter,
      @Nullable RowList order) {
    this.filter = filter;
    this.order = order;
    kept = new long[filter == null && order == null ? 0 : program.frame().capacity()];
    this.program = program;
    this.columns = columns;
  }

  public int capacity() {
    return program.frame().capacity();
  }

  /** The vectors by name, in order. They are the same ones for the life of the batch. */
  public Map<String, Vector> columns() {
    return columns;
  }

  /** The vector of one more node of the table, which each later fill fills too. */
  public Vector add(Node node) {
    return program.frame().vector(node);
  }

  public List<Vector> vectors() {
    return List.copyOf(columns.values());
  }

  /**
   * Generates rows from {@code from}, as many as fit before {@code to}, and returns how many. It
   * skips those that the table leaves out.
   */
  public int fill(long from, long to) {
    if (filter != null) {
      int count = filter.scan(from, to, kept, capacity() / 2 + 1);
      end = filter.end();
      program.run(kept, count);
      return count;
    }
    int count = (int) Math.min(capacity(), to - from);
    end = from + count;
    if (order == null) {
      program.runFrom(from, count);
      return count;
    }
    for (int i = 0; i < count; i++) {
      kept[i] = order.get(from + i);
    }
    program.run(kept, count);
    return count;
  }

  /** The number of the row that a cell was last filled at. */
  public long rowNumber(int index) {
    return program.frame().numbers().unscaled()[index];
  }

  /** The row after those that {@link #fill(long, long)} last went through. */
  public long end() {
    return end;
  }

  /**
   * Generates the rows with the first {@code count} of these numbers, which may come in any order
   * and repeat. It skips none.
   */
  public void fill(long[] rows, int count) {
    for (int i = 0; order != null && i < count; i++) {
      kept[i] = order.get(rows[i]);
    }
    program.run(order == null ? rows : kept, count);
  }
}
