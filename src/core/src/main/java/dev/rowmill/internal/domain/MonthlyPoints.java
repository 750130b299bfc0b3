package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.distribution.TimePoints;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.util.stream.LongStream;

/** The points of a range that has a step of months. */
final class MonthlyPoints implements VectorSource {
  /** There are few, and each is slow to compute. */
  private final long[] points;

  private final NumberVector vector;

  MonthlyPoints(Domain.Monthly range, int capacity) {
    ScalarType type = range.type();
    points =
        LongStream.range(0, capacity == 0 ? 0 : range.cardinality())
            .map(TimePoints.of(range).valueOfKey())
            .toArray();
    vector =
        new NumberVector(
            type,
            type.heldScale(),
            Literals.held(type, range.min()),
            Literals.held(type, range.max()),
            capacity);
  }

  @Override
  public ScalarVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    long[] values = vector.unscaled();
    for (int i = 0; i < count; i++) {
      values[i] = points[(int) keys[i]];
    }
  }
}
