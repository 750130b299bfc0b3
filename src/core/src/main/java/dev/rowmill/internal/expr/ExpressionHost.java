package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import java.util.Optional;
import java.util.function.IntConsumer;

/** The batch that a derived column is made in. */
public interface ExpressionHost {
  /** Another column of the row, filled before any step that is added after this call. */
  ScalarVector column(String name);

  /** The column that an unquoted name means in SQL, if any. */
  Optional<String> nameIgnoringCase(String name);

  int capacity();

  /** Counts the memory of a vector, before it is taken. */
  void reserve(long bytesPerCell);

  /** The step gets the number of rows in the batch. */
  void addStep(IntConsumer step);

  /** The column and row of a cell, in words. */
  String placeOf(int index);
}
