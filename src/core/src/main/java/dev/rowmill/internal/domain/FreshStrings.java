package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Values;

/** New random letters or bytes for every number. */
public final class FreshStrings implements VectorSource {
  private final Bounds length;
  private final RandomBits bits;
  private final TextVector vector;
  private final RandomLetters randomLetters;
  private final long[] seeds;

  public FreshStrings(Values.Fresh fresh, RandomBits bits, int capacity) {
    length = fresh.length();
    this.bits = bits;
    vector =
        new TextVector(
            fresh.type(),
            length.max(),
            Wording.of(Alphabet.LETTERS.withEmpty(length.min() == 0)),
            capacity);
    seeds = new long[capacity];
    randomLetters = new RandomLetters(vector);
  }

  @Override
  public TextVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] numbers, int count) {
    int[] lengths = vector.lengths();
    bits.fill(numbers, seeds, count);
    for (int i = 0; i < count; i++) {
      lengths[i] = length.pick(seeds[i]);
    }
    randomLetters.fill(seeds, count);
  }
}
