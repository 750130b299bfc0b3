package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.Vector;
import java.util.List;
import java.util.Map;

/**
 * Consecutive rows of a table, a vector to a written column. Refilled in place; not thread-safe.
 */
public final class Batch {
  private final Rows rows;
  private final Steps steps;
  private final Map<String, Vector> columns;

  Batch(Rows rows, Steps steps, Map<String, Vector> columns) {
    this.rows = rows;
    this.steps = steps;
    this.columns = columns;
  }

  public int capacity() {
    return rows.capacity();
  }

  /** By name, in order. The same vectors for the life of the batch. */
  public Map<String, Vector> columns() {
    return columns;
  }

  public List<Vector> vectors() {
    return List.copyOf(columns.values());
  }

  /** Generates rows from {@code from}, as many as fit before {@code to}, and returns how many. */
  public int fill(long from, long to) {
    rows.setConsecutive(from, (int) Math.min(capacity(), to - from));
    steps.run();
    return rows.count();
  }
}
