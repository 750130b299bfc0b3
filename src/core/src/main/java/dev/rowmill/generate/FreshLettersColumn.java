package dev.rowmill.generate;

import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.domain.RandomLetters;
import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Bounds;

/** New random letters for every row. */
final class FreshLettersColumn implements VectorSource {
  private final Bounds length;
  private final RandomBits bits;
  private final TextVector vector;
  private final RandomLetters randomLetters;
  private final long[] seeds;

  FreshLettersColumn(Bounds length, RandomBits bits, int capacity) {
    this.length = length;
    this.bits = bits;
    vector = new TextVector(length.max(), capacity);
    seeds = new long[capacity];
    randomLetters = new RandomLetters(vector);
  }

  @Override
  public Vector vector() {
    return vector;
  }

  @Override
  public void fill(long[] rows, int count) {
    int[] lengths = vector.lengths();
    bits.fill(rows, seeds, count);
    for (int i = 0; i < count; i++) {
      lengths[i] = length.pick(seeds[i]);
    }
    randomLetters.fill(seeds, count);
  }
}
