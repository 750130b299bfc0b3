package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.ScalarType;

/** New random letters or bytes for every number. */
public final class FreshStrings {
  private final Bounds length;
  private final RandomBits bits;
  private final TextVector vector;
  private final RandomLetters randomLetters;
  private final long[] seeds;

  public FreshStrings(Bounds length, RandomBits bits, TextVector vector) {
    this.length = length;
    this.bits = bits;
    this.vector = vector;
    seeds = new long[vector.capacity()];
    randomLetters = new RandomLetters(vector);
  }

  public static TextVector shapeOf(ScalarType type, Bounds length) {
    return new TextVector(
        type, length.max(), TextProfile.of(Alphabet.LETTERS.withEmpty(length.min() == 0)), 0);
  }

  public TextVector vector() {
    return vector;
  }

  public void fill(long[] numbers, int count) {
    int[] lengths = vector.lengths();
    bits.fill(numbers, seeds, count);
    for (int i = 0; i < count; i++) {
      lengths[i] = RandomBits.within(length, seeds[i]);
    }
    randomLetters.fill(seeds, count);
  }
}
