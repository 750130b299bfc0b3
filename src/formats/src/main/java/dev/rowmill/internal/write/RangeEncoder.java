package dev.rowmill.internal.write;

import static java.util.Objects.requireNonNull;

import dev.rowmill.format.Format;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** Writes any range of a table's rows as a whole file, in constant memory. Not thread-safe. */
public final class RangeEncoder {
  private final TableGenerator generator;
  private final Format format;
  private final BlockEncoder encoder;

  public RangeEncoder(TableGenerator generator, Format format) {
    this.generator = generator;
    this.format = format;
    encoder = format.encoder(generator);
  }

  /** Hands the file to the sink, a few rows at a time, and returns its size in bytes. */
  public long writeFile(RowRange rows, ByteSink sink) throws IOException {
    return writeFile(
        sink,
        file -> {
          long blockRows = blockRows(rows);
          for (long row = rows.from();
              row < rows.to();
              row += Math.min(blockRows, rows.to() - row)) {
            file.note(file.bytes(), encoder.encode(rows.take(row, blockRows), file));
          }
        });
  }

  /** Writes a file's blocks. */
  interface Body {
    void writeTo(BlockLog file) throws IOException;
  }

  long writeFile(ByteSink sink, Body body) throws IOException {
    try (generator) {
      BlockLog file = new BlockLog(sink);
      file.accept(ByteBuffer.wrap(format.header(generator)), 0);
      body.writeTo(file);
      file.accept(ByteBuffer.wrap(format.footer(generator, file)), 0);
      return file.bytes();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** The rows of each block of a file, such that the last is about as long as the others. */
  long blockRows(RowRange file) throws IOException {
    if (file.count() <= 1) {
      return 1;
    }
    long blocks = (file.count() - 1) / encoder.blockRows(file) + 1;
    return (file.count() - 1) / blocks + 1;
  }

  BlockEncoder blocks() {
    return encoder;
  }
}
