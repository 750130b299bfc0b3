package dev.rowmill.domain;

import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.batch.Wording;
import dev.rowmill.random.RandomBits;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The leading slots of a pattern spell the key's point in mixed radix, and any others are random.
 */
final class PatternTexts implements VectorSource {
  private final int[] slots;
  private final int spelledSlots;
  private final EvenSpread spread;
  private final RandomBits bits;
  private final TextVector vector;
  private final long[] rests;

  PatternTexts(Domain.Patterned domain, RandomBits bits, int capacity) {
    this.bits = bits;
    slots = Domain.Patterned.slots(domain.pattern());
    long room = Domain.Patterned.room(domain.pattern());
    spread = new EvenSpread(BigInteger.valueOf(room - 1), domain.cardinality());
    int spelled = 0;
    for (long rest = room; rest > 1; spelled++) {
      rest /= slots[spelled] < 0 ? -slots[spelled] : 1;
    }
    spelledSlots = spelled;
    boolean[] seen = new boolean[256];
    byte[] constants = new byte[slots.length];
    for (int at = 0; at < slots.length; at++) {
      int first = firstOf(slots[at]);
      Arrays.fill(seen, first, first + Math.max(1, -slots[at]), true);
      constants[at] = (byte) first;
    }
    vector =
        new TextVector(
            ScalarType.STRING, slots.length, Wording.of(Alphabet.ofBytes(seen, false)), capacity);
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
    for (int at = spelledSlots - 1; at >= 0; at--) {
      spell(at, count);
    }
    for (int at = spelledSlots; at < slots.length; at++) {
      if (slots[at] < 0) {
        for (int i = 0; i < count; i++) {
          rests[i] = RandomBits.redraw(bits.at(keys[i]) + at) >>> 1;
        }
        spell(at, count);
      }
    }
  }

  /**
   * Takes the lowest place off each rest. A loop for each radix lets the JIT divide by multiplying.
   */
  private void spell(int at, int count) {
    byte[] bytes = vector.bytes();
    if (slots[at] == Domain.Patterned.DIGIT) {
      for (int i = 0; i < count; i++) {
        bytes[vector.start(i) + at] = (byte) ('0' + rests[i] % 10);
        rests[i] /= 10;
      }
    } else if (slots[at] == Domain.Patterned.LETTER) {
      for (int i = 0; i < count; i++) {
        bytes[vector.start(i) + at] = (byte) ('A' + rests[i] % 26);
        rests[i] /= 26;
      }
    }
  }

  private static int firstOf(int slot) {
    return slot == Domain.Patterned.DIGIT ? '0' : slot == Domain.Patterned.LETTER ? 'A' : slot;
  }
}
