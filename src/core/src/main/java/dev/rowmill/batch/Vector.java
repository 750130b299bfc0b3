package dev.rowmill.batch;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one column in a batch. Its arrays are shared with the caller, and reused. */
public abstract sealed class Vector permits NumberVector, TextVector, ListVector {
  private final byte[] present;

  Vector(int capacity) {
    present = new byte[capacity];
    Arrays.fill(present, (byte) -1);
  }

  /**
   * For each cell, 0 if it is null and -1 if not: a mask, so that readers need no branch. A null
   * cell still holds some valid value.
   */
  public final byte[] present() {
    return present;
  }

  public final int capacity() {
    return present.length;
  }

  /** The cell as an Integer, Long, Float, Double, String, List or Map. Allocates. */
  public final @Nullable Object get(int index) {
    return present[index] == 0 ? null : value(index);
  }

  abstract Object value(int index);
}
