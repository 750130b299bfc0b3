package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.ScalarVector;

/** Gives the values of keys from a table. */
public interface Lookup {
  /** Sets the vector's first {@code count} cells. */
  void fill(long[] keys, int count, ScalarVector vector);
}
