package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;

/**
 * Random-looking bytes of which no two values are the same: a value starts with its index in
 * cipher.
 */
final class DistinctBytes implements VectorSource {
  private final FreshStrings random;
  private final long cipherKey;
  private final LengthAllocation deal;
  private final long[] indexes;

  DistinctBytes(Domain.Strings domain, RandomBits bits, int capacity) {
    random =
        new FreshStrings(
            domain.length(),
            bits,
            FreshStrings.shapeOf(domain.type(), domain.length()).withCapacity(capacity));
    cipherKey = bits.fork("cipher").at(0);
    deal = new LengthAllocation(domain, bits.fork("lengths"));
    indexes = new long[capacity];
  }

  @Override
  public TextVector vector() {
    return random.vector();
  }

  @Override
  public void fill(long[] keys, int count) {
    random.fill(keys, count);
    TextVector vector = vector();
    deal.deal(keys, count, vector.lengths(), indexes);
    for (int i = 0; i < count; i++) {
      // No step lets a higher bit change a lower one, so each is a bijection of the first n bytes,
      // for any n.
      long mixed = (indexes[i] + cipherKey + vector.lengths()[i]) * RandomBits.GOLDEN;
      Words.put(
          vector.bytes(), vector.start(i), (mixed ^ (mixed << 5) ^ cipherKey) * RandomBits.GOLDEN);
    }
  }
}
