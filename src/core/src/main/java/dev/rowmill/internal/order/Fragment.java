package dev.rowmill.internal.order;

import dev.rowmill.internal.batch.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * The row numbers that one scan has for one task: a run of them for each bucket that has any. A run
 * is the gaps between its rows, in as many bits each as the longest needs.
 */
final class Fragment {
  /** The table, and the scan's first row. */
  private static final int HEADER_BYTES = Integer.BYTES + Long.BYTES;

  /** The bucket, the count of rows, and the bits of a gap. */
  private static final int RUN_HEADER_BYTES = 2 * Integer.BYTES + 1;

  private final byte[] bytes;

  Fragment(byte[] bytes) {
    this.bytes = bytes;
  }

  /**
   * Packs some buckets of a scan.
   *
   * @param offsets the rows less the first, rising within each bucket; they become the gaps
   * @param starts where each bucket's offsets start
   */
  static byte[] pack(
      int table, long firstRow, int[] offsets, int[] starts, int fromBucket, int toBucket) {
    int[] bits = new int[toBucket - fromBucket];
    int size = HEADER_BYTES + Long.BYTES;
    for (int bucket = fromBucket; bucket < toBucket; bucket++) {
      int count = starts[bucket + 1] - starts[bucket];
      bits[bucket - fromBucket] = toGaps(offsets, starts[bucket], starts[bucket + 1]);
      size += count == 0 ? 0 : runBytes(count, bits[bucket - fromBucket]);
    }
    byte[] out = new byte[size];
    Words.putInt(out, 0, table);
    Words.put(out, Integer.BYTES, firstRow);
    for (int bucket = fromBucket, at = HEADER_BYTES; bucket < toBucket; bucket++) {
      int count = starts[bucket + 1] - starts[bucket];
      if (count > 0) {
        Words.putInt(out, at, bucket);
        Words.putInt(out, at + Integer.BYTES, count);
        out[at + 2 * Integer.BYTES] = (byte) bits[bucket - fromBucket];
        Words.putInt(out, at + RUN_HEADER_BYTES, offsets[starts[bucket]]);
        packGaps(
            offsets,
            starts[bucket] + 1,
            starts[bucket + 1],
            bits[bucket - fromBucket],
            out,
            at + RUN_HEADER_BYTES + Integer.BYTES);
        at += runBytes(count, bits[bucket - fromBucket]);
      }
    }
    return out;
  }

  int table() {
    return Words.getInt(bytes, 0);
  }

  long firstRow() {
    return Words.get(bytes, Integer.BYTES);
  }

  List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    for (int at = HEADER_BYTES; at < bytes.length - Long.BYTES; ) {
      Run run = new Run(this, at);
      runs.add(run);
      at += runBytes(run.count(), run.bits());
    }
    return runs;
  }

  /** The rows of one bucket, which start at that byte. */
  record Run(Fragment fragment, int at) {
    int bucket() {
      return Words.getInt(fragment.bytes, at);
    }

    int count() {
      return Words.getInt(fragment.bytes, at + Integer.BYTES);
    }

    private int bits() {
      return fragment.bytes[at + 2 * Integer.BYTES];
    }

    void unpack(long[] rows, int from) {
      byte[] packed = fragment.bytes;
      int bits = bits();
      long mask = (1L << bits) - 1;
      long row = fragment.firstRow() + Words.getInt(packed, at + RUN_HEADER_BYTES);
      long bit = (long) (at + RUN_HEADER_BYTES + Integer.BYTES) * Byte.SIZE;
      rows[from] = row;
      for (int i = from + 1, end = from + count(); i < end; i++, bit += bits) {
        row += 1 + (Words.get(packed, (int) (bit >>> 3)) >>> (bit & 7) & mask);
        rows[i] = row;
      }
    }
  }

  private static int runBytes(int count, int bits) {
    return RUN_HEADER_BYTES + Integer.BYTES + (int) (((count - 1L) * bits + 7) / Byte.SIZE);
  }

  /**
   * Leaves the first offset, makes each other the rows skipped before it, and returns their bits.
   */
  private static int toGaps(int[] offsets, int from, int to) {
    int any = 0;
    for (int i = to - 1; i > from; i--) {
      offsets[i] -= offsets[i - 1] + 1;
      any |= offsets[i];
    }
    return Integer.SIZE - Integer.numberOfLeadingZeros(any);
  }

  private static void packGaps(int[] gaps, int from, int to, int bits, byte[] out, int at) {
    long pending = 0;
    int pendingBits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) gaps[i] << pendingBits;
      pendingBits += bits;
      Words.put(out, at, pending);
      at += pendingBits >>> 3;
      pending >>>= pendingBits & ~7;
      pendingBits &= 7;
    }
  }
}
