package dev.rowmill.generate;

import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import java.util.List;

/** Consecutive rows of a table, a vector to a column. Refilled in place; not thread-safe. */
public final class Batch {
  private final List<VectorSource> columns;
  private final long[] rows;

  Batch(List<VectorSource> columns, int capacity) {
    this.columns = columns;
    rows = new long[capacity];
  }

  public int capacity() {
    return rows.length;
  }

  /** The same vectors for the life of the batch. */
  public List<Vector> vectors() {
    return columns.stream().map(VectorSource::vector).toList();
  }

  /** Generates rows from {@code from}, as many as fit before {@code to}, and returns how many. */
  public int fill(long from, long to) {
    int count = (int) Math.min(rows.length, to - from);
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    for (VectorSource column : columns) {
      column.fill(rows, count);
    }
    return count;
  }
}
