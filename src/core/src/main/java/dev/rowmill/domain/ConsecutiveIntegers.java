package dev.rowmill.domain;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.spec.Domain;

/** The key plus the domain's minimum. */
final class ConsecutiveIntegers implements VectorSource {
  private final NumberVector vector;

  ConsecutiveIntegers(Domain.Integers domain, int capacity) {
    vector =
        new NumberVector(
            domain.type(), 0, domain.min(), domain.min() + (domain.cardinality() - 1), capacity);
  }

  @Override
  public Vector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    long[] values = vector.unscaled();
    long min = vector.min();
    for (int i = 0; i < count; i++) {
      values[i] = min + keys[i];
    }
  }
}
