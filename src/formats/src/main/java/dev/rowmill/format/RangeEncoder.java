package dev.rowmill.format;

import dev.rowmill.generate.Batch;
import dev.rowmill.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Generates and encodes any range of a table's rows, in constant memory. Not thread-safe. */
public final class RangeEncoder {
  /** Small enough to be still in a core's cache when it is checksummed and written. */
  private static final int WRITE_BYTES = 256 << 10;

  private static final int SAMPLE_ROWS = 4096;
  private static final int MIN_SAMPLE_ROWS = 16;
  private static final int SAMPLE_BYTES = 16 << 20;

  private final Batch batch;
  private final BatchEncoder encoder;
  private @Nullable ByteBuffer writeBuffer;

  public RangeEncoder(TableGenerator generator, Format format) {
    batch = generator.newBatch();
    encoder = format.encoder(batch);
  }

  /** The average size of a row, from a sample that depends on the selection alone. */
  public static double estimateRowBytes(Selection selection, Format format) {
    RangeEncoder encoder = new RangeEncoder(new TableGenerator(selection), format);
    int rows =
        Math.max(
            MIN_SAMPLE_ROWS, Math.min(SAMPLE_ROWS, SAMPLE_BYTES / encoder.encoder.maxRowBytes()));
    RowRange sample = selection.rows().take(selection.rows().from(), rows);
    try {
      long bytes = encoder.write(sample, (unusedBytes, unusedRows) -> {});
      return (double) Math.max(1, bytes) / Math.max(1, sample.count());
    } catch (IOException e) {
      throw new AssertionError("the sample is written nowhere", e);
    }
  }

  /** Hands the rows to the sink a few at a time, and returns their size in bytes. */
  public long write(RowRange rows, ByteSink sink) throws IOException {
    int step = rowsIn(WRITE_BYTES);
    if (writeBuffer == null) {
      writeBuffer = newBuffer(step);
    }
    long bytes = 0;
    for (long row = rows.from(); row < rows.to(); ) {
      RowRange next = rows.take(row, step);
      bytes += encode(next, writeBuffer).remaining();
      sink.accept(writeBuffer, next.count());
      row = next.to();
    }
    return bytes;
  }

  /** The rows of as many whole batches as surely fit in that many bytes, and at least of one. */
  int rowsIn(int bytes) {
    return Math.max(1, bytes / encoder.maxRowBytes() / batch.capacity()) * batch.capacity();
  }

  int maxBytes(int rows) {
    return rows * encoder.maxRowBytes();
  }

  /** Direct, since a channel would copy a heap buffer into a direct one. */
  ByteBuffer newBuffer(int rows) {
    return ByteBuffer.allocateDirect(maxBytes(rows));
  }

  /** Replaces the buffer's content with the rows, and returns it ready to be read. */
  ByteBuffer encode(RowRange rows, ByteBuffer buffer) {
    buffer.clear();
    for (long row = rows.from(); row < rows.to(); ) {
      int count = batch.fill(row, rows.to());
      encoder.encode(count, buffer);
      row += count;
    }
    return buffer.flip();
  }
}
