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

  /** Up to here, lines are packed in place, since each put into a buffer costs more than a copy. */
  private static final int PACKED_LINE_BYTES = 1024;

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
    if (maxRowBytes <= PACKED_LINE_BYTES) {
      out.put(
          lanes,
          0,
          pack(
              lanes,
              laneBytes,
              lineEnds,
              rows,
              maxRowBytes <= SHORT_LINE_BYTES ? Words.roundUp(maxRowBytes) : 0));
      return;
    }
    for (int i = 0, start = 0; i < rows; i++, start += laneBytes) {
      out.put(lanes, start, lineEnds[i] - start);
    }
  }

  private static int pack(byte[] lanes, int laneBytes, int[] lineEnds, int rows, int leastCopied) {
    int end = 0;
    for (int i = 0, start = 0; i < rows; i++, start += laneBytes) {
      int length = lineEnds[i] - start;
      Words.copy(
          lanes,
          start,
          lanes,
          end,
          leastCopied > 0 ? leastCopied : length,
          leastCopied > 0 ? leastCopied : PACKED_LINE_BYTES);
      end += length;
    }
    return end;
  }
}
