package dev.rowmill.internal.encode;

import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Blocks of records that stand one after another. */
public final class RecordBlocks implements BlockEncoder {
  /** Small enough to be still in a core's cache when it is checksummed and written. */
  private static final int WRITE_BYTES = 192 << 10;

  /** Large enough that passing a stream's turn costs little, and that a codec finds its matches. */
  private static final int BLOCK_BYTES = 1 << 20;

  private static final int SAMPLE_ROWS = 256;
  private static final byte[] NO_NOTE = {};

  private final RecordEncoder lines;
  private final ByteBuffer buffer;

  public RecordBlocks(RecordEncoder lines) {
    this.lines = lines;
    // Direct, since a channel would copy a heap buffer into a direct one.
    buffer = ByteBuffer.allocateDirect(WRITE_BYTES + lines.maxBytes());
  }

  /** Measures some rows. */
  public interface Measure {
    long bytesOf(RowRange rows) throws IOException;
  }

  /** How many rows take about that many bytes, going by the file's first few. */
  public static long rowsIn(long blockBytes, RowRange file, Measure measure) throws IOException {
    long bytes = 0;
    long rows = 0;
    while (rows < Math.min(SAMPLE_ROWS, file.count()) && bytes < blockBytes) {
      RowRange next = file.take(file.from() + rows, Math.max(1, rows));
      bytes += measure.bytesOf(next);
      rows += next.count();
    }
    return Math.max(
        1, (long) ((double) blockBytes / Math.max(1, (double) bytes / Math.max(1, rows))));
  }

  @Override
  public long blockRows(RowRange file) throws IOException {
    return rowsIn(
        BLOCK_BYTES,
        file,
        rows -> {
          BlockLog sample = new BlockLog((bytes, count) -> {});
          encode(rows, sample);
          return sample.bytes();
        });
  }

  /** The batch, its lanes and the buffer. */
  @Override
  public long memoryBytes() {
    return 4L * buffer.capacity();
  }

  @Override
  public byte[] encode(RowRange block, ByteSink sink) throws IOException {
    for (long row = block.from(); row < block.to(); ) {
      long written = 0;
      for (buffer.clear(); row < block.to() && buffer.position() < WRITE_BYTES; ) {
        int count = lines.encode(row, block.to());
        lines.packInto(buffer, count);
        written += count;
        row = lines.end();
      }
      sink.accept(buffer.flip(), written);
    }
    return NO_NOTE;
  }
}
