package dev.rowmill.internal.batch;

import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.TimeFormat;
import org.jspecify.annotations.Nullable;

/** Values that are no collections. One type can be held in more than one way. */
public abstract sealed class ScalarVector extends Vector
    permits NumberVector, RealVector, WideVector, TextVector {
  private final ScalarType type;

  ScalarVector(ScalarType type, int capacity) {
    super(capacity);
    this.type = type;
  }

  public final ScalarType type() {
    return type;
  }

  /** How text formats write these dates or times, if not in the plain way. */
  public @Nullable TimeFormat format() {
    return null;
  }

  /** A vector of this type, layout and bounds, with new cells that are never null. */
  public abstract ScalarVector withCapacity(int capacity);

  /**
   * Sets a cell to the value of one in a vector of the same layout. A text may spill into later
   * cells.
   */
  public abstract void copy(int index, ScalarVector source, int from);

  /** Sets the first cells to those of a vector of the same layout that the indexes name. */
  public void gather(ScalarVector source, long[] indexes, int count) {
    for (int i = 0; i < count; i++) {
      copy(i, source, (int) indexes[i]);
    }
  }

  /** For a number, the nearest double; for a float, one that is that float. */
  public double real(int index) {
    throw new IllegalStateException(type + " is no number");
  }

  /** For an exact number or a uuid, the upper half of its 128 bits. */
  public long highBits(int index) {
    throw new IllegalStateException(type + " has no bits");
  }

  public long lowBits(int index) {
    throw new IllegalStateException(type + " has no bits");
  }

  @Override
  public long maxBytes() {
    return Long.BYTES;
  }
}
