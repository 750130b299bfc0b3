package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Dictionary;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.ScalarType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/**
 * Makes a row group a few columns at a time. Any cell can be generated alone, so only their chunks
 * are held, however wide the table is.
 */
final class RowGroupEncoder implements BlockEncoder {
  /**
   * The least holds one column's pages, its dictionary with the table that numbers it, and copies
   * while they grow.
   */
  static final long MEMORY_BYTES =
      Math.max(
          80_000_000,
          Math.min(
              640_000_000,
              Runtime.getRuntime().maxMemory() / 4 / Runtime.getRuntime().availableProcessors()));

  private static final int PAGES_PER_GROUP = 16;
  private static final int MIN_PAGE_ROWS = 16_384;

  /**
   * More integers than this seldom get a dictionary, and their values are as cheap as their keys.
   */
  private static final long MANY_INTEGERS = 1 << 16;

  private final TableGenerator table;
  private final GroupSizer sizer;
  private final Compression compression;
  private final List<Batch> runs = new ArrayList<>();

  RowGroupEncoder(TableGenerator table, Compression compression) {
    this.table = table;
    this.compression = compression;
    sizer = new GroupSizer(table);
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
    long mostRows = blockRows(block);
    if (runs.isEmpty()) {
      for (List<String> names :
          ColumnRuns.of(table.slice(), sizer.rowBytes(block), mostRows, MEMORY_BYTES)) {
        runs.add(table.newBatch(names, column -> column.node().asKeys(RowGroupEncoder::wantsKeys)));
      }
    }
    long pageRows =
        Math.max(block.count() / PAGES_PER_GROUP + 1, Math.min(MIN_PAGE_ROWS, mostRows / 4 + 1));
    List<ColumnChunk> chunks = new ArrayList<>();
    ByteBuilder pageIndex = new ByteBuilder();
    long offset = 0;
    long uncompressed = 0;
    try (Buffers buffers = Buffers.borrow(compression)) {
      for (Batch run : runs) {
        buffers.takeAllBack();
        for (ChunkWriter writer : pages(run, block, pageRows, buffers)) {
          ColumnChunk chunk = writer.writeTo(sink, offset, pageIndex);
          chunks.add(chunk);
          offset += chunk.getMeta_data().getTotal_compressed_size();
          uncompressed += chunk.getMeta_data().getTotal_uncompressed_size();
        }
      }
    }
    sink.accept(ByteBuffer.allocate(0), block.count());
    return ParquetFooter.note(
        new RowGroup(chunks, uncompressed, block.count()).setTotal_compressed_size(offset),
        pageIndex);
  }

  private static boolean wantsKeys(Dictionary dictionary) {
    ScalarType type = dictionary.values().type();
    return type.kind() != Kind.BOOLEAN
        && (!ParquetSchema.isInteger(type) || dictionary.size() <= MANY_INTEGERS);
  }

  /** A writer for each of the batch's leaves, with all its pages made. */
  private static List<ChunkWriter> pages(
      Batch batch, RowRange group, long pageRows, Buffers buffers) {
    List<ChunkWriter> writers =
        new ParquetSchema(batch.columns())
            .leaves().stream().map(leaf -> new ChunkWriter(leaf, buffers, group.count())).toList();
    long trialRows = Math.min(DictionaryTrial.MAX_ROWS, Math.min(pageRows, group.count()));
    long row = group.from();
    for (int halvings = DictionaryTrial.LOOKS - 1; halvings >= 0; halvings--) {
      row = add(batch, writers, row, group.from() + (trialRows >> halvings));
      writers.forEach(ChunkWriter::look);
    }
    for (long page = group.from(); page < group.to(); page = row) {
      row = add(batch, writers, row, group.take(page, pageRows).to());
      writers.forEach(ChunkWriter::endPage);
    }
    return writers;
  }

  /** Adds the rows up to another, and returns that. */
  private static long add(Batch batch, List<ChunkWriter> writers, long from, long to) {
    for (long row = from; row < to; ) {
      int count = batch.fill(row, to);
      for (ChunkWriter writer : writers) {
        writer.add(count);
      }
      row += count;
    }
    return to;
  }
}
