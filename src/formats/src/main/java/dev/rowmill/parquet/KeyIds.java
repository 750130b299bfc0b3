package dev.rowmill.parquet;

import dev.rowmill.random.RandomBits;
import java.util.Arrays;

/** Numbers longs in the order in which they first come. */
final class KeyIds {
  private static final int FIRST_SLOTS = 1024;

  /**
   * Each id plus one, or 0: at the key itself if keys are few, and else hashed. Only the first are
   * in use.
   */
  private int[] slots = new int[FIRST_SLOTS];

  private int slotsInUse = FIRST_SLOTS;
  private boolean direct;
  private long[] keys = new long[64];
  private int size;

  /**
   * Says, before any comes, that keys are from 0 to below {@code keyCount}, and about how many will
   * come.
   */
  void expect(long keyCount, long expected) {
    direct = keyCount <= 4 * expected;
    use(direct ? (int) keyCount : FIRST_SLOTS);
  }

  void clear() {
    direct = false;
    size = 0;
    use(FIRST_SLOTS);
  }

  int size() {
    return size;
  }

  /** By their ids. */
  long[] keys() {
    return keys;
  }

  /** Appends the id of each of these cells' keys. */
  void number(long[] cellKeys, int[] cells, int count, Ints ids) {
    int[] out = ids.reserve(count);
    int first = ids.size();
    makeRoom(count);
    int[] table = slots;
    long[] byId = keys;
    if (direct) {
      // Loads alone, so that their cache misses overlap.
      for (int i = 0; i < count; i++) {
        out[first + i] = table[(int) cellKeys[cells[i]]];
      }
    }
    int next = size;
    for (int i = 0; i < count; i++) {
      long key = cellKeys[cells[i]];
      int slot = direct ? (int) key : slotOf(key);
      // No branch on whether the key is new, which could not be predicted.
      int known = table[slot];
      int isNew = (known - 1) >>> 31;
      byId[next] = key;
      next += isNew;
      known |= next & -isNew;
      table[slot] = known;
      out[first + i] = known - 1;
    }
    size = next;
    ids.setSize(first + count);
  }

  private void makeRoom(int more) {
    if (size + more >= keys.length) {
      keys = Arrays.copyOf(keys, 2 * (size + more));
    }
    if (!direct && size + more > slotsInUse / 2) {
      use(8 * Integer.highestOneBit(size + more));
      for (int id = 0; id < size; id++) {
        slots[slotOf(keys[id])] = id + 1;
      }
    }
  }

  private void use(int count) {
    if (count > slots.length) {
      slots = new int[count];
    } else {
      Arrays.fill(slots, 0, count, 0);
    }
    slotsInUse = count;
  }

  private int slotOf(long key) {
    int slot = (int) ((key * RandomBits.GOLDEN) >>> Long.numberOfLeadingZeros(slotsInUse - 1));
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & (slotsInUse - 1);
    }
    return slot;
  }
}
