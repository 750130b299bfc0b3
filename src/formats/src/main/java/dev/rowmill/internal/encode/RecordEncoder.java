package dev.rowmill.internal.encode;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.text.CellWriter;
import java.nio.ByteBuffer;

/**
 * Generates rows, and makes a record of each, a column at a time. Each record grows in a lane of
 * its own that is as wide as the widest possible one, so a column's loop has one type and no cell
 * waits for the one before. Not thread-safe.
 */
public final class RecordEncoder {
  /** Up to here, copying the widest line every time is quicker than a mispredicted length. */
  private static final int SHORT_LINE_BYTES = 128;

  private final Batch batch;
  private final CellWriter line;
  private final int maxRowBytes;
  private final int laneBytes;
  private final byte[] lanes;
  private final int[] lineEnds;

  RecordEncoder(Batch batch, CellWriter line) {
    int capacity = batch.capacity();
    this.batch = batch;
    this.line = line;
    maxRowBytes = line.maxBytes();
    // An odd number of words, so that lanes do not all compete for the same sets of the cache.
    laneBytes = Words.roundUp(maxRowBytes + Words.SLACK) | Long.BYTES;
    lanes = new byte[laneBytes * capacity];
    lineEnds = new int[capacity];
  }

  /** The most bytes of one call's records. */
  int maxBytes() {
    return batch.capacity() * maxRowBytes;
  }

  /**
   * Makes the records of rows from {@code from}, as many as fit before {@code to}, and returns how
   * many.
   */
  public int encode(long from, long to) {
    return append(batch.fill(from, to));
  }

  /** Makes the records of the first {@code count} of these rows, which a batch must hold. */
  public void encode(long[] rows, int count) {
    batch.fill(rows, count);
    append(count);
  }

  private int append(int rows) {
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = i * laneBytes;
    }
    line.append(rows, lanes, lineEnds);
    return rows;
  }

  /** The row after those that {@link #encode} last went through. */
  long end() {
    return batch.end();
  }

  /** One of the records just made. */
  public ByteBuffer record(int index) {
    return ByteBuffer.wrap(lanes, index * laneBytes, lineEnds[index] - index * laneBytes);
  }

  /** Appends those records to a buffer that has room for them, and uses them up. */
  void packInto(ByteBuffer out, int rows) {
    if (maxRowBytes <= SHORT_LINE_BYTES) {
      out.put(lanes, 0, packShortLines(rows));
      return;
    }
    for (int i = 0, start = 0; i < rows; i++, start += laneBytes) {
      out.put(lanes, start, lineEnds[i] - start);
    }
  }

  private int packShortLines(int rows) {
    int copied = Words.roundUp(maxRowBytes);
    int end = 0;
    for (int i = 0, start = 0; i < rows; i++, start += laneBytes) {
      Words.copy(lanes, start, lanes, end, copied, copied);
      end += lineEnds[i] - start;
    }
    return end;
  }
}
