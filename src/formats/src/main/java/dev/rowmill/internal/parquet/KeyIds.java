package dev.rowmill.internal.parquet;

import dev.rowmill.internal.random.RandomBits;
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
  private final Ints misses = new Ints();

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

  /** The keys, by their ids. */
  long[] keys() {
    return keys;
  }

  /** Appends the id of each of these cells' keys. */
  void number(long[] cellKeys, int[] cells, int count, Ints ids) {
    int[] out = ids.reserve(count);
    int first = ids.size();
    makeRoom(count);
    ids.setSize(first + count);
    int[] table = slots;
    long[] byId = keys;
    // Loads alone, so that their cache misses overlap. They find most keys that are known.
    int unknown = 0;
    if (direct) {
      for (int i = 0; i < count; i++) {
        out[first + i] = table[(int) cellKeys[cells[i]]] - 1;
        unknown |= out[first + i];
      }
      if (unknown >= 0) {
        return;
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[first + i] = table[firstSlotOf(cellKeys[cells[i]])] - 1;
      }
      for (int i = 0; i < count; i++) {
        int id = out[first + i];
        long difference = byId[id & ~(id >> 31)] ^ cellKeys[cells[i]];
        out[first + i] = id | (int) ((difference | -difference) >> 63);
      }
    }
    int[] missed = misses.reserve(count);
    int missedCount = 0;
    for (int i = 0; i < count; i++) {
      missed[missedCount] = i;
      missedCount += out[first + i] >>> 31;
    }
    int next = size;
    for (int miss = 0; miss < missedCount; miss++) {
      long key = cellKeys[cells[missed[miss]]];
      int slot = direct ? (int) key : slotOf(key);
      if (table[slot] == 0) {
        byId[next++] = key;
        table[slot] = next;
      }
      out[first + missed[miss]] = table[slot] - 1;
    }
    size = next;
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

  private int firstSlotOf(long key) {
    return (int) ((key * RandomBits.GOLDEN) >>> Long.numberOfLeadingZeros(slotsInUse - 1));
  }

  private int slotOf(long key) {
    int slot = firstSlotOf(key);
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & (slotsInUse - 1);
    }
    return slot;
  }
}
