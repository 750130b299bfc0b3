package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;

/** UUIDs of version 4 whose last 62 bits are a permutation of the key. */
final class DistinctUuids implements VectorSource {
  private final RandomBits bits;
  private final Permutation tails;
  private final WideVector vector;

  DistinctUuids(RandomBits bits, int capacity) {
    this.bits = bits;
    tails = new Permutation(Domain.WIDE, bits.fork("tails"));
    vector = new WideVector(ScalarType.UUID, capacity);
  }

  @Override
  public WideVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      vector.high()[i] = (bits.at(keys[i]) & ~0xF000L) | 0x4000;
      vector.low()[i] = tails.apply(keys[i]) | Long.MIN_VALUE;
    }
  }
}
