package dev.rowmill.domain;

import dev.rowmill.batch.ScalarVector;
import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;
import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Domain;

/**
 * Random-looking strings of which no two are the same. A string's first letters spell its index
 * among the strings of its length, and the rest are random.
 *
 * <p>The index is written in base 52, two digits at a time from the lowest, each pair shifted by a
 * hash of the length and the pairs before it. That can be undone from the left, after any number of
 * letters, so different indexes give different strings.
 */
final class DistinctLetters implements VectorSource {
  private static final int BASE = Domain.Strings.LETTER_COUNT;
  private static final int PAIR_COUNT = BASE * BASE;
  private static final short[] PAIRS = pairsTwiceOver();

  private final RandomBits bits;
  private final long cipherKey;
  private final LengthDeal deal;
  private final int indexLetters;
  private final TextVector vector;
  private final RandomLetters randomLetters;
  private final long[] indexes;
  private final long[] hashes;

  DistinctLetters(Domain.Strings domain, RandomBits bits, int capacity) {
    this.bits = bits;
    cipherKey = bits.fork("cipher").at(0);
    deal = new LengthDeal(domain, bits.fork("lengths"));
    int letters = 0;
    for (long rest = deal.maxIndex(); rest > 0; rest /= PAIR_COUNT) {
      letters += 2;
    }
    indexLetters = letters;
    vector =
        new TextVector(
            domain.type(),
            domain.length().max(),
            Wording.of(Alphabet.LETTERS.withEmpty(domain.length().min() == 0)),
            capacity);
    indexes = new long[capacity];
    hashes = new long[capacity];
    randomLetters = new RandomLetters(vector);
  }

  @Override
  public ScalarVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    bits.fill(keys, hashes, count);
    randomLetters.fill(hashes, count);
    int[] lengths = vector.lengths();
    deal.deal(keys, count, lengths, indexes);
    for (int i = 0; i < count; i++) {
      hashes[i] = (cipherKey + lengths[i]) * RandomBits.GOLDEN;
    }
    for (int offset = 0; offset < indexLetters; offset += 2) {
      spellNextPair(offset, count);
    }
  }

  private void spellNextPair(int offset, int count) {
    byte[] bytes = vector.bytes();
    for (int i = 0; i < count; i++) {
      long rest = indexes[i] / PAIR_COUNT;
      int digits = (int) (indexes[i] - rest * PAIR_COUNT);
      long hash = hashes[i];
      int shift = (int) (((hash >>> 32) * PAIR_COUNT) >>> 32);
      Words.putShort(bytes, vector.start(i) + offset, PAIRS[digits + shift]);
      indexes[i] = rest;
      hashes[i] = (hash + digits) * RandomBits.GOLDEN;
    }
  }

  /** Twice over, so that a shifted pair needs no remainder. */
  private static short[] pairsTwiceOver() {
    short[] pairs = new short[2 * PAIR_COUNT];
    for (int i = 0; i < pairs.length; i++) {
      // Coprime to 52, and near the golden section: neighbours differ in both letters.
      int scattered = i * 1671 % PAIR_COUNT;
      pairs[i] = (short) (letter(scattered % BASE) | letter(scattered / BASE) << 8);
    }
    return pairs;
  }

  private static int letter(int digit) {
    return digit < 26 ? 'A' + digit : 'a' + digit - 26;
  }
}
