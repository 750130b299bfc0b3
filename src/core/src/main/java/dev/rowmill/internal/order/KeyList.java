package dev.rowmill.internal.order;

import dev.rowmill.internal.random.RandomBits;
import java.util.Arrays;

/** Sort keys as sequences of unsigned longs, which compare in the order of their rows. Reused. */
final class KeyList {
  private long[] firsts = new long[0];

  /** The words after the first; those of key i end at {@code ends[i + 1]}. Most keys have none. */
  private long[] rest = new long[16];

  private int[] ends = new int[1];
  private int size;
  private int restSize;

  void clear() {
    size = 0;
    restSize = 0;
  }

  int size() {
    return size;
  }

  long[] firsts() {
    return firsts;
  }

  /**
   * Adds keys whose first words are 0 and that have no others, and returns the index of the first.
   */
  int addEmpty(int count) {
    if (size + count > firsts.length) {
      firsts = Arrays.copyOf(firsts, Math.max(size + count, 2 * size));
      ends = Arrays.copyOf(ends, firsts.length + 1);
    }
    Arrays.fill(firsts, size, size + count, 0);
    Arrays.fill(ends, size + 1, size + count + 1, restSize);
    size += count;
    return size - count;
  }

  /** Comes before a key gets further words, for each key in turn. */
  void startRest(int key) {
    ends[key + 1] = restSize;
  }

  void append(int key, long word) {
    if (restSize == rest.length) {
      rest = Arrays.copyOf(rest, 2 * restSize);
    }
    rest[restSize++] = word;
    ends[key + 1] = restSize;
  }

  boolean hasRest() {
    return restSize > 0;
  }

  int restLength(int key) {
    return ends[key + 1] - ends[key];
  }

  long restWord(int key, int index) {
    return rest[ends[key] + index];
  }

  int compare(int key, KeyList others, int other) {
    int byFirst = Long.compareUnsigned(firsts[key], others.firsts[other]);
    return byFirst != 0 || restSize + others.restSize == 0
        ? byFirst
        : Arrays.compareUnsigned(
            rest,
            ends[key],
            ends[key + 1],
            others.rest,
            others.ends[other],
            others.ends[other + 1]);
  }

  long hash(int key) {
    long hash = RandomBits.redraw(firsts[key]);
    for (int i = ends[key]; i < ends[key + 1]; i++) {
      hash = RandomBits.redraw(hash ^ rest[i]);
    }
    return hash;
  }
}
