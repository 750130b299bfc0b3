package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;

/**
 * Random-looking strings of which no two are the same. A string's first letters spell its index
 * among the strings of its length, and the rest are random.
 *
 * <p>The index is written in base 52, two digits at a time from the lowest, each pair shifted by an
 * amount that the length and the pairs before it give. That can be undone from the left, after any
 * number of letters, so different indexes give different strings.
 */
final class DistinctLetters implements VectorSource {
  private static final int BASE = Domain.Strings.LETTER_COUNT;
  private static final int PAIR_COUNT = BASE * BASE;
  private static final int QUAD_COUNT = PAIR_COUNT * PAIR_COUNT;
  private static final int SHIFT_MASK = Integer.highestOneBit(PAIR_COUNT) - 1;

  /** Two letters in the low half, and in the high half what they add to the next shift. */
  private static final int[] PAIRS = pairsRepeated();

  private final RandomBits bits;
  private final long cipherKey;
  private final LengthAllocation deal;
  private final int indexLetters;
  private final TextVector vector;
  private final RandomLetters randomLetters;
  private final long[] numbers;
  private final long[] quads;
  private final int[] shifts;

  DistinctLetters(Domain.Strings domain, RandomBits bits, int capacity) {
    this.bits = bits;
    cipherKey = bits.fork("cipher").at(0);
    deal = new LengthAllocation(domain, bits.fork("lengths"));
    int letters = 0;
    for (long rest = deal.maxIndex(); rest > 0; rest /= QUAD_COUNT) {
      letters += 4;
    }
    indexLetters = letters;
    vector =
        new TextVector(
            domain.type(),
            domain.length().max(),
            TextProfile.of(Alphabet.LETTERS.withEmpty(domain.length().min() == 0)),
            capacity);
    numbers = new long[capacity];
    quads = new long[indexLetters > 4 ? capacity : 0];
    shifts = new int[capacity];
    randomLetters = new RandomLetters(vector);
  }

  @Override
  public ScalarVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    bits.fill(keys, numbers, count);
    randomLetters.fill(numbers, count);
    int[] lengths = vector.lengths();
    deal.deal(keys, count, lengths, numbers);
    int firstShift = (int) cipherKey;
    for (int i = 0; i < count; i++) {
      shifts[i] = firstShift + lengths[i] * 1265;
    }
    for (int offset = 0; offset < indexLetters; offset += 4) {
      long[] digits = offset + 4 < indexLetters ? takeOffQuads(count) : numbers;
      encipher(digits, shifts, (int) (cipherKey >>> 32), count);
      store(digits, count, vector.bytes(), offset, vector.start(1));
    }
  }

  private long[] takeOffQuads(int count) {
    for (int i = 0; i < count; i++) {
      long rest = numbers[i] / QUAD_COUNT;
      quads[i] = numbers[i] - rest * QUAD_COUNT;
      numbers[i] = rest;
    }
    return quads;
  }

  /** Turns numbers of four digits into their letters. */
  private static void encipher(long[] quads, int[] shifts, int salt, int count) {
    for (int i = 0; i < count; i++) {
      int high = (int) ((quads[i] * 25_414_008) >>> 36); // quads[i] / PAIR_COUNT
      int shift = shifts[i];
      int first = pair((int) quads[i] - high * PAIR_COUNT, shift);
      shift += (first >>> 16) ^ salt;
      int second = pair(high, shift);
      shifts[i] = shift + (second >>> 16);
      quads[i] = (first & 0xFFFF) | second << 16;
    }
  }

  private static int pair(int digits, int shift) {
    return PAIRS[(digits + (shift & SHIFT_MASK)) & (PAIRS.length - 1)];
  }

  private static void store(long[] quads, int count, byte[] bytes, int offset, int stride) {
    for (int i = 0, at = offset; i < count; i++, at += stride) {
      Words.putInt(bytes, at, (int) quads[i]);
    }
  }

  /**
   * Repeated, so that a shifted pair needs no remainder; and a power of two long, so that it needs
   * no bounds check.
   */
  private static int[] pairsRepeated() {
    int[] pairs = new int[1 << 13];
    for (int i = 0; i < pairs.length; i++) {
      // Coprime to 52, and near the golden section: neighbours differ in both letters.
      int scattered = i * 1671 % PAIR_COUNT;
      pairs[i] =
          letter(scattered % BASE)
              | letter(scattered / BASE) << 8
              | (int) RandomBits.redraw(scattered) << 16;
    }
    return pairs;
  }

  private static int letter(int digit) {
    return digit < 26 ? 'A' + digit : 'a' + digit - 26;
  }
}
