package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.graph.Program;
import java.util.List;
import java.util.Map;

/** Rows of a table, a vector to a column. Refilled in place; not thread-safe. */
public final class Batch {
  private final Program program;
  private final Map<String, Vector> columns;

  Batch(Program program, Map<String, Vector> columns) {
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

  public List<Vector> vectors() {
    return List.copyOf(columns.values());
  }

  /** Generates rows from {@code from}, as many as fit before {@code to}, and returns how many. */
  public int fill(long from, long to) {
    int count = (int) Math.min(capacity(), to - from);
    program.runFrom(from, count);
    return count;
  }

  /**
   * Generates the rows with the first {@code count} of these numbers, which may come in any order
   * and repeat.
   */
  public void fill(long[] rows, int count) {
    program.run(rows, count);
  }
}
