package dev.rowmill.format.text;

import dev.rowmill.batch.Words;
import dev.rowmill.format.BatchEncoder;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Makes delimited lines a column at a time. Each line grows in a lane of its own that is as wide as
 * the widest possible line, so a column's loop has one type and no cell waits for the one before.
 * The lines are then packed together.
 */
public final class LineEncoder implements BatchEncoder {
  private static final long NEWLINE = Snippets.of("\n");

  /** Up to here, copying the widest line every time is quicker than a mispredicted length. */
  private static final int SHORT_LINE_BYTES = 128;

  private final CellWriter[] columns;
  private final long separator;
  private final int maxRowBytes;
  private final int laneBytes;
  private final byte[] lanes;
  private final int[] lineEnds;

  public LineEncoder(List<CellWriter> columns, String separator, int capacity) {
    this.columns = columns.toArray(new CellWriter[0]);
    this.separator = Snippets.of(separator);
    int bytes = 0;
    for (CellWriter column : columns) {
      bytes += column.maxBytes() + Snippets.length(this.separator);
    }
    maxRowBytes = bytes;
    // An odd number of words, so that lanes do not all compete for the same sets of the cache.
    laneBytes = Words.roundUp(maxRowBytes + Words.SLACK) | Long.BYTES;
    lanes = new byte[laneBytes * capacity];
    lineEnds = new int[capacity];
  }

  @Override
  public int maxRowBytes() {
    return maxRowBytes;
  }

  @Override
  public void encode(int rows, ByteBuffer out) {
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = i * laneBytes;
    }
    for (int column = 0; column < columns.length; column++) {
      columns[column].prepare(rows);
      columns[column].appendFields(
          rows, column == columns.length - 1 ? NEWLINE : separator, lanes, lineEnds);
    }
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
