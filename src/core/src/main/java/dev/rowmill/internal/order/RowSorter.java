package dev.rowmill.internal.order;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * A stable radix sort of row numbers by their keys, the most significant bits first. Not
 * thread-safe.
 */
final class RowSorter {
  /** The counts of a pass stay in a core's first cache. */
  private static final int MAX_DIGIT_BITS = 11;

  private static final int INSERTION_ROWS = 24;

  private final KeyEncoder encoder;
  private final KeyList keys = new KeyList();

  /**
   * For each place, the index of the key that is there, and the word of it that is being sorted.
   */
  private int[] order = new int[0];

  private long[] words = new long[0];
  private int[] spareOrder = new int[0];
  private long[] spareWords = new long[0];

  RowSorter(KeyEncoder encoder) {
    this.encoder = encoder;
  }

  void sort(long[] rows, int count) {
    keys.clear();
    encoder.encode(rows, 0, count, keys);
    if (count > order.length) {
      order = new int[count + count / 4];
      spareOrder = new int[order.length];
      spareWords = new long[order.length];
    }
    words = keys.firsts();
    for (int i = 0; i < count; i++) {
      order[i] = i;
    }
    sortWords(0, count);
    if (keys.hasRest()) {
      breakTies(count);
    }
    for (int i = 0; i < count; i++) {
      spareWords[i] = rows[order[i]];
    }
    System.arraycopy(spareWords, 0, rows, 0, count);
  }

  /** Sorts each run of equal words by the keys' next ones. Long keys take no stack. */
  private void breakTies(int count) {
    record Run(int from, int to, int depth) {}
    Deque<Run> sorted = new ArrayDeque<>(List.of(new Run(0, count, 0)));
    while (!sorted.isEmpty()) {
      Run run = sorted.pop();
      for (int start = run.from(), end = start; start < run.to(); start = end) {
        while (end < run.to() && words[end] == words[start]) {
          end++;
        }
        if (end - start > 1 && keys.restLength(order[start]) > run.depth()) {
          for (int i = start; i < end; i++) {
            words[i] = keys.restWord(order[i], run.depth());
          }
          sortWords(start, end);
          sorted.push(new Run(start, end, run.depth() + 1));
        }
      }
    }
  }

  private void sortWords(int from, int to) {
    if (to - from <= INSERTION_ROWS) {
      insertionSort(from, to);
      return;
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      least = Math.min(least, words[i] ^ Long.MIN_VALUE);
      greatest = Math.max(greatest, words[i] ^ Long.MIN_VALUE);
    }
    if (least == greatest) {
      return;
    }
    int digitBits =
        Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - digitBits);
    int[] ends = new int[(int) ((greatest - least) >>> shift) + 1];
    int largest = distribute(from, to, least ^ Long.MIN_VALUE, shift, ends);
    if (shift == 0) {
      return;
    }
    if (largest <= INSERTION_ROWS) {
      insertionSort(from, to);
      return;
    }
    for (int digit = 0, start = from; digit < ends.length; start = ends[digit++]) {
      sortWords(start, ends[digit]);
    }
  }

  /**
   * One counting sort. It leaves where each digit's words end, and returns the most that one has.
   */
  private int distribute(int from, int to, long least, int shift, int[] ends) {
    long[] source = words;
    for (int i = from; i < to; i++) {
      ends[(int) ((source[i] - least) >>> shift)]++;
    }
    int largest = 0;
    for (int digit = 0, start = from; digit < ends.length; digit++) {
      int count = ends[digit];
      largest = Math.max(largest, count);
      ends[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = ends[(int) ((source[i] - least) >>> shift)]++;
      spareWords[place] = source[i];
      spareOrder[place] = order[i];
    }
    System.arraycopy(spareWords, from, source, from, to - from);
    System.arraycopy(spareOrder, from, order, from, to - from);
    return largest;
  }

  private void insertionSort(int from, int to) {
    long[] all = words;
    int[] indexes = order;
    for (int i = from + 1; i < to; i++) {
      long word = all[i];
      int index = indexes[i];
      int place = i;
      for (; place > from && all[place - 1] + Long.MIN_VALUE > word + Long.MIN_VALUE; place--) {
        all[place] = all[place - 1];
        indexes[place] = indexes[place - 1];
      }
      all[place] = word;
      indexes[place] = index;
    }
  }
}
