package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.random.RandomBits;
import java.io.Serializable;
import java.util.Arrays;

/** For each value, its rows in a column and in the column that this references. */
final class ValueCounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** What an entry takes beside its value, with the room that arrays keep to grow in. */
  static final int BYTES_PER_ENTRY = 64;

  /** Takes a value with its two counts. */
  interface Sink {
    void accept(byte[] bytes, int from, int length, long rows, long parents);
  }

  private static final int HEADER = 2 * Long.BYTES + Integer.BYTES;

  /** Each entry's two counts, its length and its value. The first starts at 1. */
  private byte[] entries = new byte[1024];

  private int end = 1;

  /** Where an entry starts, or 0. */
  private int[] slots = new int[64];

  private int size;

  static long hash(byte[] bytes, int from, int length) {
    long hash = length;
    int at = from;
    for (; at + Long.BYTES <= from + length; at += Long.BYTES) {
      hash = RandomBits.redraw(hash ^ Words.get(bytes, at));
    }
    for (; at < from + length; at++) {
      hash = (hash + bytes[at]) * RandomBits.GOLDEN;
    }
    return length % Long.BYTES == 0 ? hash : RandomBits.redraw(hash);
  }

  void add(byte[] bytes, int from, int length, long rows, long parents) {
    int slot = slotOf(bytes, from, length);
    int at = slots[slot];
    if (at == 0) {
      at = slots[slot] = append(bytes, from, length);
      if (++size > slots.length / 2) {
        grow();
      }
    }
    Words.put(entries, at, Words.get(entries, at) + rows);
    Words.put(entries, at + Long.BYTES, Words.get(entries, at + Long.BYTES) + parents);
  }

  void forEach(Sink sink) {
    for (int at = 1; at < end; at += HEADER + lengthAt(at)) {
      sink.accept(
          entries,
          at + HEADER,
          lengthAt(at),
          Words.get(entries, at),
          Words.get(entries, at + Long.BYTES));
    }
  }

  private int append(byte[] bytes, int from, int length) {
    int at = end;
    end = Math.addExact(at, HEADER + length);
    if (end > entries.length) {
      entries = Arrays.copyOf(entries, Math.max(end, at + at / 2));
    }
    Words.putInt(entries, at + 2 * Long.BYTES, length);
    System.arraycopy(bytes, from, entries, at + HEADER, length);
    return at;
  }

  private void grow() {
    slots = new int[2 * slots.length];
    for (int at = 1; at < end; at += HEADER + lengthAt(at)) {
      slots[slotOf(entries, at + HEADER, lengthAt(at))] = at;
    }
  }

  private int slotOf(byte[] bytes, int from, int length) {
    int slot = (int) hash(bytes, from, length) & (slots.length - 1);
    while (slots[slot] != 0
        && !Arrays.equals(
            bytes,
            from,
            from + length,
            entries,
            slots[slot] + HEADER,
            slots[slot] + HEADER + lengthAt(slots[slot]))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int lengthAt(int at) {
    return Words.getInt(entries, at + 2 * Long.BYTES);
  }
}
