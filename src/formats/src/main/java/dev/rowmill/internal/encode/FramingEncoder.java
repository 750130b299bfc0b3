package dev.rowmill.internal.encode;

import dev.rowmill.spec.RowRange;
import java.io.IOException;

/** Has another encoder make each block, and wraps that in a frame of a codec or container. */
public final class FramingEncoder implements BlockEncoder {
  /** Appends the frame of some bytes, which hold that many rows. */
  public interface Framer {
    void frame(ByteBuilder plain, long rows, ByteBuilder out) throws IOException;
  }

  /**
   * Several blocks long: a block gets more than one frame only if its rows turn out far longer than
   * the first ones.
   */
  private static final int MAX_FRAME_BYTES = 8 << 20;

  private final BlockEncoder rows;
  private final Framer framer;
  private final ByteBuilder plain = new ByteBuilder();
  private final ByteBuilder framed = new ByteBuilder();
  private long plainRows;

  public FramingEncoder(BlockEncoder rows, Framer framer) {
    this.rows = rows;
    this.framer = framer;
  }

  @Override
  public long blockRows(RowRange file) throws IOException {
    return rows.blockRows(file);
  }

  @Override
  public long memoryBytes() {
    return rows.memoryBytes() + MAX_FRAME_BYTES;
  }

  @Override
  public byte[] encode(RowRange block, ByteSink sink) throws IOException {
    plain.setSize(0);
    plainRows = 0;
    byte[] note =
        rows.encode(
            block,
            (bytes, count) -> {
              if (plain.size() >= MAX_FRAME_BYTES) {
                flush(sink);
              }
              plain.write(bytes, bytes.remaining());
              plainRows += count;
            });
    flush(sink);
    return note;
  }

  private void flush(ByteSink sink) throws IOException {
    // Avro's readers take a block of no rows for the end.
    if (plainRows == 0) {
      return;
    }
    framed.setSize(0);
    framer.frame(plain, plainRows, framed);
    sink.accept(framed.buffer(), plainRows);
    plain.setSize(0);
    plainRows = 0;
  }
}
