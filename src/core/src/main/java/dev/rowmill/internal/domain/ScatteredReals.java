package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;

/** The point of the domain's grid to which a permutation sends the key. */
final class ScatteredReals implements VectorSource {
  private final Permutation points;
  private final long step;
  private final NumberVector vector;

  ScatteredReals(Domain.Reals domain, RandomBits bits, int capacity) {
    boolean isFloat = domain.type().kind() == Kind.FLOAT;
    long gridPoints = Domain.Reals.room(domain.type());
    points = Permutation.scattering(gridPoints, bits);
    // Floats are multiples of 128 with one decimal, and doubles have six decimals.
    step = isFloat ? 1280 : 1;
    long reach = gridPoints / 2 * step;
    vector = new NumberVector(domain.type(), isFloat ? 1 : 6, -reach, reach - step, capacity);
  }

  @Override
  public ScalarVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    long[] values = vector.unscaled();
    long min = vector.min();
    points.apply(keys, values, count);
    for (int i = 0; i < count; i++) {
      values[i] = min + values[i] * step;
    }
  }
}
