package dev.rowmill.internal.order;

/** Finds the bucket of each row from its key. Not thread-safe. */
final class BucketSearch {
  /**
   * The first words are looked up by this many of their leading bits, and searched only where that
   * is not enough.
   */
  private static final int TABLE_BITS = 14;

  private final KeyEncoder encoder;
  private final KeyList splitters = new KeyList();

  /** Among equal keys, the row at which each splitter's bucket starts. */
  private final long[] firstRows;

  private final KeyList keys = new KeyList();
  private final long least;
  private final long span;
  private final int shift;

  /** For each slot of first words, how many splitters lie in the slots before it. */
  private final int[] before = new int[(1 << TABLE_BITS) + 1];

  BucketSearch(KeyEncoder encoder, Buckets buckets) {
    this.encoder = encoder;
    firstRows = buckets.splitters().clone();
    for (int i = 0; i < firstRows.length; i++) {
      if (buckets.startsPartition().get(i)) {
        encoder.encodePartitions(firstRows, i, i + 1, splitters);
        firstRows[i] = -1;
      } else {
        encoder.encode(firstRows, i, i + 1, splitters);
      }
    }
    long[] firsts = firstRows.length == 0 ? new long[1] : splitters.firsts();
    least = firsts[0] == 0 ? 0 : firsts[0] - 1;
    long greatest = firsts[Math.max(0, firstRows.length - 1)];
    span = (greatest == -1 ? greatest : greatest + 1) - least;
    shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - TABLE_BITS);
    for (int i = 0; i < firstRows.length; i++) {
      before[slotOf(firsts[i]) + 1]++;
    }
    for (int slot = 1; slot < before.length; slot++) {
      before[slot] += before[slot - 1];
    }
  }

  /** Sets the buckets of some rows, from an index on. */
  void find(long[] rows, int count, int[] buckets, int from) {
    keys.clear();
    encoder.encode(rows, 0, count, keys);
    long[] firsts = keys.firsts();
    for (int i = 0; i < count; i++) {
      int slot = slotOf(firsts[i]);
      int low = before[slot];
      int high = before[slot + 1];
      while (low < high) {
        int middle = (low + high) >>> 1;
        int order = splitters.compare(middle, keys, i);
        if (order < 0 || (order == 0 && firstRows[middle] <= rows[i])) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      buckets[from + i] = low;
    }
  }

  /** Words beyond the splitters have the first slot or the last. */
  private int slotOf(long word) {
    long above = Math.max(word + Long.MIN_VALUE, least + Long.MIN_VALUE) - least;
    return (int) ((Math.min(above, span + Long.MIN_VALUE) - Long.MIN_VALUE) >>> shift);
  }
}
