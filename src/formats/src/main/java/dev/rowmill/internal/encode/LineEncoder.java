package dev.rowmill.internal.encode;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.text.CellWriter;
import java.nio.ByteBuffer;

/**
 * Makes lines a column at a time. Each line grows in a lane of its own that is as wide as the
 * widest possible line, so a column's loop has one type and no cell waits for the one before. The
 * lines are then packed together.
 */
final class LineEncoder {
  /** Up to here, copying the widest line every time is quicker than a mispredicted length. */
  private static final int SHORT_LINE_BYTES = 128;

  private final CellWriter line;
  private final int maxRowBytes;
  private final int laneBytes;
  private final byte[] lanes;
  private final int[] lineEnds;

  LineEncoder(CellWriter line, int capacity) {
    this.line = line;
    maxRowBytes = line.maxBytes();
    // An odd number of words, so that lanes do not all compete for the same sets of the cache.
    laneBytes = Words.roundUp(maxRowBytes + Words.SLACK) | Long.BYTES;
    lanes = new byte[laneBytes * capacity];
    lineEnds = new int[capacity];
  }

  int maxRowBytes() {
    return maxRowBytes;
  }

  /** Appends the first rows to a buffer that has room for them. */
  void encode(int rows, ByteBuffer out) {
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = i * laneBytes;
    }
    line.append(rows, lanes, lineEnds);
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
