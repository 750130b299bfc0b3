package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.distribution.EvenSpread;
import dev.rowmill.internal.literal.PatternSlots;
import dev.rowmill.internal.random.Divisor;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The leading slots of a pattern spell the key's point in mixed radix, and any others are random.
 */
final class PatternTexts implements VectorSource {
  /** Two neighbouring slots, with the text of each of their values. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Pair(int offset, short[] texts, Divisor radix) {}

  /** The spelled slots, from the last to the first. */
  private final List<Pair> spelled;

  private final List<Pair> random;
  private final EvenSpread spread;
  private final RandomBits bits;
  private final TextVector vector;
  private final long[] rests;

  PatternTexts(Domain.Patterned domain, RandomBits bits, int capacity) {
    this.bits = bits;
    int[] slots = PatternSlots.slots(domain.pattern());
    long room = PatternSlots.room(domain.pattern());
    spread = new EvenSpread(BigInteger.valueOf(room - 1), domain.cardinality());
    int spelledSlots = 0;
    for (long rest = room; rest > 1; spelledSlots++) {
      rest /= radixOf(slots[spelledSlots]);
    }
    spelled = pairs(slots, 0, spelledSlots);
    Collections.reverse(spelled);
    random = pairs(slots, spelledSlots, slots.length);

    boolean[] seen = new boolean[256];
    byte[] constants = new byte[slots.length];
    for (int at = 0; at < slots.length; at++) {
      int first = firstOf(slots[at]);
      Arrays.fill(seen, first, first + radixOf(slots[at]), true);
      constants[at] = (byte) first;
    }
    vector =
        new TextVector(
            ScalarType.STRING,
            slots.length,
            1,
            TextProfile.of(Alphabet.ofBytes(seen, false)),
            capacity);
    for (int i = 0; i < capacity; i++) {
      vector.set(i, constants);
    }
    rests = new long[capacity];
  }

  @Override
  public TextVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      rests[i] = spread.point(keys[i]);
    }
    for (Pair pair : spelled) {
      spell(pair, count);
    }
    for (Pair pair : random) {
      for (int i = 0; i < count; i++) {
        rests[i] = RandomBits.redraw(bits.at(keys[i]) + pair.offset()) >>> 1;
      }
      spell(pair, count);
    }
  }

  /** Takes the pair's places off each rest. */
  private void spell(Pair pair, int count) {
    byte[] bytes = vector.bytes();
    short[] texts = pair.texts();
    Divisor radix = pair.radix();
    long[] values = rests;
    for (int i = 0, at = pair.offset(), stride = vector.start(1); i < count; i++, at += stride) {
      long rest = radix.divide(values[i]);
      Words.putShort(bytes, at, texts[(int) (values[i] - rest * texts.length)]);
      values[i] = rest;
    }
  }

  /**
   * Each starts at a slot that varies. One that would reach past the end leaves its second slot as
   * it first was.
   */
  private static List<Pair> pairs(int[] slots, int from, int to) {
    Map<List<Integer>, short[]> shared = new HashMap<>();
    List<Pair> pairs = new ArrayList<>();
    int at = from;
    while (at < to) {
      if (slots[at] < 0) {
        int second =
            at + 1 < to ? slots[at + 1] : at + 1 < slots.length ? firstOf(slots[at + 1]) : 0;
        short[] texts =
            shared.computeIfAbsent(
                List.of(slots[at], second), two -> texts(two.get(0), two.get(1)));
        pairs.add(new Pair(at++, texts, new Divisor(texts.length)));
      }
      at++;
    }
    return pairs;
  }

  private static short[] texts(int first, int second) {
    short[] texts = new short[radixOf(first) * radixOf(second)];
    for (int value = 0; value < texts.length; value++) {
      texts[value] =
          (short)
              ((firstOf(first) + value / radixOf(second))
                  | (firstOf(second) + value % radixOf(second)) << 8);
    }
    return texts;
  }

  private static int radixOf(int slot) {
    return Math.max(1, -slot);
  }

  private static int firstOf(int slot) {
    return slot == PatternSlots.DIGIT ? '0' : slot == PatternSlots.LETTER ? 'A' : slot;
  }
}
