package dev.rowmill.internal.encode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.SortedMap;
import java.util.TreeMap;

/** Passes a file's bytes on, and keeps what its footer must know. */
public final class BlockLog implements ByteSink {
  private final ByteSink sink;
  private final SortedMap<Long, byte[]> notes = new TreeMap<>();
  private long bytes;
  private long rows;

  public BlockLog(ByteSink sink) {
    this.sink = sink;
  }

  @Override
  public void accept(ByteBuffer next, long rowCount) throws IOException {
    bytes += next.remaining();
    rows += rowCount;
    sink.accept(next, rowCount);
  }

  /** Keeps a note for the block that started at that offset. */
  public void note(long offset, byte[] note) {
    if (note.length > 0) {
      notes.put(offset, note);
    }
  }

  /** The notes, by the offsets of their blocks. */
  public SortedMap<Long, byte[]> notes() {
    return notes;
  }

  public long bytes() {
    return bytes;
  }

  public long rows() {
    return rows;
  }
}
