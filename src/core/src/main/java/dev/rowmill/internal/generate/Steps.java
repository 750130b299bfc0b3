package dev.rowmill.internal.generate;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * The loops that fill a batch, in an order in which each finds its inputs ready. No key depends on
 * a value, so the steps that make keys can run without the others, to learn what a join must fetch.
 */
final class Steps {
  private static final int MAX_STEPS = 1_000_000;

  private static final long MAX_ROW_BYTES = 2 * Table.MAX_ROW_BYTES;

  private final List<Runnable> steps = new ArrayList<>();
  private final boolean keysOnly;
  private final int capacity;
  private int added;
  private long bytes;
  private boolean mayFail;

  Steps(int capacity, boolean keysOnly) {
    this.capacity = capacity;
    this.keysOnly = keysOnly;
  }

  /** A step that keys depend on. */
  void addKeys(Runnable step) {
    count();
    steps.add(step);
  }

  void addValues(Runnable step) {
    count();
    if (!keysOnly) {
      steps.add(step);
    }
  }

  /** Counts the memory of that many cells, before it is taken. */
  void reserve(long cells, long bytesPerCell) {
    bytes += cells * Math.max(1, bytesPerCell);
    BadRequestException.checkRange(
        "the bytes of the widest possible row, with all that it is made from,",
        rowBytes(),
        0,
        MAX_ROW_BYTES);
  }

  /** Notes a step for which some rows may have no value. */
  void expectFailures() {
    mayFail = true;
  }

  boolean mayFail() {
    return mayFail;
  }

  boolean isOverLimit() {
    return added > MAX_STEPS || rowBytes() > MAX_ROW_BYTES;
  }

  long rowBytes() {
    return Math.max(1, bytes / capacity);
  }

  void run() {
    for (Runnable step : steps) {
      step.run();
    }
  }

  private void count() {
    BadRequestException.checkRange("the number of steps that make a row", ++added, 0, MAX_STEPS);
  }
}
