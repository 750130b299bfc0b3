package dev.rowmill.internal.entry;

import dev.rowmill.internal.random.RandomBits;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** A set of longs that are not negative, by open addressing. Clearing it keeps its memory. */
public final class KeySet {
  /** Each key plus one; 0 is a free slot. */
  private long[] slots = new long[16];

  private int size;

  /** Adds a key, and says whether it is new. */
  public boolean add(long key) {
    int slot = (int) ((key * RandomBits.GOLDEN) >>> Long.numberOfLeadingZeros(slots.length - 1));
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] == key + 1) {
        return false;
      }
    }
    slots[slot] = key + 1;
    if (++size > slots.length / 2) {
      grow();
    }
    return true;
  }

  public void forEach(LongConsumer action) {
    for (long slot : slots) {
      if (slot != 0) {
        action.accept(slot - 1);
      }
    }
  }

  public void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  private void grow() {
    KeySet larger = new KeySet();
    larger.slots = new long[2 * slots.length];
    forEach(larger::add);
    slots = larger.slots;
  }
}
