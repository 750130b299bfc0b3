package dev.rowmill.internal.graph;

import java.util.ArrayList;
import java.util.List;

/**
 * Compiled nodes: loops in an order in which each finds its inputs ready. It runs at any list of
 * row numbers. Not thread-safe.
 */
public final class Program {
  private final List<Runnable> steps = new ArrayList<>();
  private final Frame frame;

  public Program(Sources sources, int capacity) {
    frame = new Frame(sources, steps, capacity);
  }

  /** The frame of the row numbers, in which nodes are compiled. */
  public Frame frame() {
    return frame;
  }

  public void run(long[] rows, int count) {
    System.arraycopy(rows, 0, frame.numbers().unscaled(), 0, count);
    run(count);
  }

  public void runFrom(long firstRow, int count) {
    long[] rows = frame.numbers().unscaled();
    for (int i = 0; i < count; i++) {
      rows[i] = firstRow + i;
    }
    run(count);
  }

  private void run(int count) {
    frame.setCount(count);
    for (Runnable step : steps) {
      step.run();
    }
  }
}
