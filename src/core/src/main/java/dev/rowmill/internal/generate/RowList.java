package dev.rowmill.internal.generate;

import dev.rowmill.spec.RowRange;

/** Row numbers of one range in any order, in four bytes each, or five where the range needs it. */
public final class RowList {
  private final long base;
  private final int[] low;
  private final byte[] high;

  public RowList(RowRange range, int size) {
    base = range.from();
    low = new int[size];
    high = new byte[bytesPerRow(range) > Integer.BYTES ? size : 0];
  }

  public static int bytesPerRow(RowRange range) {
    return Integer.BYTES + (range.count() >>> Integer.SIZE == 0 ? 0 : 1);
  }

  public int size() {
    return low.length;
  }

  /** Threads may set different positions at once. */
  public void set(int position, long[] rows, int count) {
    for (int i = 0; i < count; i++) {
      low[position + i] = (int) (rows[i] - base);
    }
    for (int i = 0; i < count && high.length > 0; i++) {
      high[position + i] = (byte) ((rows[i] - base) >>> Integer.SIZE);
    }
  }

  public long get(long position) {
    long row = base + Integer.toUnsignedLong(low[(int) position]);
    return high.length == 0
        ? row
        : row + (Byte.toUnsignedLong(high[(int) position]) << Integer.SIZE);
  }
}
