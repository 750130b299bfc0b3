package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Makes a row group one column after another. Any cell can be generated alone, so only one column's
 * chunk is held at a time, however wide the table is.
 */
final class RowGroupEncoder implements BlockEncoder {
  /**
   * A column's pages, its dictionary with the table that numbers it, and copies while they grow.
   */
  public static final long MEMORY_BYTES = 80_000_000;

  private static final int PAGES_PER_GROUP = 16;
  private static final int MIN_PAGE_ROWS = 16_384;

  private final GroupSizer sizer;
  private final Compression compression;

  private final List<ColumnPasses> columns = new ArrayList<>();

  public RowGroupEncoder(TableGenerator table, Compression compression) {
    sizer = new GroupSizer(table);
    this.compression = compression;
    table.slice().columns().keySet().forEach(name -> columns.add(new ColumnPasses(table, name)));
  }

  @Override
  public long blockRows(RowRange file) {
    return sizer.rows(file);
  }

  @Override
  public long memoryBytes() {
    return MEMORY_BYTES;
  }

  @Override
  public byte[] encode(RowRange block, ByteSink sink) throws IOException {
    long pageRows =
        Math.max(
            block.count() / PAGES_PER_GROUP + 1, Math.min(MIN_PAGE_ROWS, blockRows(block) / 4 + 1));

    List<ColumnChunk> chunks = new ArrayList<>();
    long offset = 0;
    long uncompressed = 0;
    try (Buffers buffers = Buffers.borrow(compression)) {
      for (ColumnPasses column : columns) {
        buffers.takeAllBack();
        for (ChunkWriter chunk : column.encode(block, pageRows, buffers)) {
          ColumnMetaData written = chunk.writeTo(sink, offset);
          chunks.add(new ColumnChunk(0).setMeta_data(written));
          offset += written.getTotal_compressed_size();
          uncompressed += written.getTotal_uncompressed_size();
        }
      }
    }
    sink.accept(ByteBuffer.allocate(0), block.count());
    return ParquetFooter.note(
        new RowGroup(chunks, uncompressed, block.count()).setTotal_compressed_size(offset));
  }
}
