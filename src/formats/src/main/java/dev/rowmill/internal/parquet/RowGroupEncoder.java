package dev.rowmill.internal.parquet;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Dictionary;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.ScalarType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row group a few columns at a time. Any cell can be generated alone, so only their chunks
 * are held, however wide the table is.
 */
final class RowGroupEncoder implements BlockEncoder {
  /**
   * This holds any one column's pages, its dictionary with the table that numbers it, and copies
   * while they grow.
   */
  private static final long ANY_COLUMN_BYTES = 80_000_000;

  private static final long MIN_MEMORY_BYTES = 40_000_000;

  /** More is taken where the heap has it for each core. */
  private static final long SHARE_OF_HEAP =
      Math.min(
          640_000_000,
          Runtime.getRuntime().maxMemory() / 4 / Runtime.getRuntime().availableProcessors());

  private static final int PAGES_PER_GROUP = 16;
  private static final int MIN_PAGE_ROWS = 16_384;

  /**
   * More integers than this seldom get a dictionary, and their values are as cheap as their keys.
   */
  private static final long MANY_INTEGERS = 1 << 16;

  /** A row group of a given size is measured on this many rows. */
  private static final long MEASURED_ROWS = 1 << 17;

  private static final long MAX_SIZED_ROWS = 1 << 26;

  /** What making a row group of a given size can take, in times that size. */
  private static final int MEMORY_PER_BYTE = 3;

  private final long groupBytes;
  private final TableGenerator table;
  private final GroupSizer sizer;
  private final @Nullable RowFilter filter;
  private final Compression compression;
  private final List<Batch> runs = new ArrayList<>();
  private long rowsOfRuns;

  /** {@code groupBytes} is the size that a row group should have in the file, or 0. */
  RowGroupEncoder(TableGenerator table, Compression compression, long groupBytes) {
    this.groupBytes = groupBytes;
    this.table = table;
    this.compression = compression;
    sizer = new GroupSizer(table);
    filter = table.newFilter().orElse(null);
  }

  /** Where rows are left out, a block is meant to keep a little fewer than a group can hold. */
  @Override
  public long blockRows(RowRange file) throws IOException {
    GroupSizer.Size size = sizer.measure(file);
    if (groupBytes > 0) {
      return rowsOfGivenSize(file, size);
    }
    return filter == null
        ? size.rows()
        : Math.max(1, (long) (0.8 * size.rows() / size.keptShare()));
  }

  @Override
  public long memoryBytes() {
    return memoryFor(table.slice(), groupBytes);
  }

  static long memoryFor(TableSlice table, long groupBytes) {
    long widest =
        (long)
            Math.min(
                (double) ANY_COLUMN_BYTES, ColumnRuns.mostOfOneColumn(table, GroupSizer.MAX_ROWS));
    return Math.max(
        Math.max(MIN_MEMORY_BYTES, widest), Math.max(SHARE_OF_HEAP, MEMORY_PER_BYTE * groupBytes));
  }

  /** A second sample is nearer to the size of a group, which matters where groups are small. */
  private long rowsOfGivenSize(RowRange file, GroupSizer.Size size) throws IOException {
    long most = (long) (Math.min(size.rows(), MEASURED_ROWS) / size.keptShare());
    double rows = Math.max(1, groupBytes / Math.max(1, Arrays.stream(size.rowBytes()).sum()));
    for (long measured = 0, round = 0; round < 2 && measured < most; round++) {
      measured = (long) Math.max(1, Math.min((double) most, rows));
      RowRange sample = file.take(file.from() + Math.max(0, file.count() - measured) / 2, measured);
      BlockLog written = new BlockLog((bytes, count) -> {});
      encode(sample, written);
      rows = (double) groupBytes * sample.count() / Math.max(1, written.bytes());
    }
    return (long) Math.max(1, Math.min((double) MAX_SIZED_ROWS, rows));
  }

  @Override
  public byte[] encode(RowRange block, ByteSink sink) throws IOException {
    GroupSizer.Size size = sizer.measure(block);
    long groupRows = groupBytes > 0 ? Math.max(size.rows(), block.count()) : size.rows();
    if (groupRows > rowsOfRuns && (runs.isEmpty() || groupBytes > 0)) {
      rowsOfRuns = groupRows;
      runs.clear();
      for (List<String> names :
          ColumnRuns.of(table.slice(), size.rowBytes(), groupRows, memoryBytes())) {
        runs.add(table.newBatch(names, column -> column.node().asKeys(RowGroupEncoder::wantsKeys)));
      }
    }
    BlockLog written = new BlockLog(sink);
    List<RowGroup> groups = new ArrayList<>();
    ByteBuilder pageIndex = new ByteBuilder();
    if (filter == null) {
      groups.add(write(new GroupRows.All(block), size.rows(), written, pageIndex));
    } else {
      long[] rows = new long[(int) Math.min(groupRows, block.count())];
      for (long row = block.from(); row < block.to(); row = filter.end()) {
        int count = filter.scan(row, block.to(), rows, rows.length);
        if (count > 0) {
          groups.add(write(new GroupRows.Kept(rows, count), size.rows(), written, pageIndex));
        }
      }
    }
    return groups.isEmpty() ? new byte[0] : ParquetFooter.note(groups, pageIndex);
  }

  private RowGroup write(GroupRows group, long mostRows, BlockLog block, ByteBuilder pageIndex)
      throws IOException {
    long pageRows =
        Math.max(
            Math.min(group.count(), mostRows) / PAGES_PER_GROUP + 1,
            Math.min(MIN_PAGE_ROWS, mostRows / 4 + 1));
    List<ColumnChunk> chunks = new ArrayList<>();
    long start = block.bytes();
    try (Buffers buffers = Buffers.borrow(compression)) {
      for (Batch run : runs) {
        buffers.takeAllBack();
        for (ChunkWriter writer : pages(run, group, pageRows, buffers)) {
          chunks.add(writer.writeTo(block, block.bytes(), pageIndex));
        }
      }
    }
    block.accept(ByteBuffer.allocate(0), group.count());
    long uncompressed =
        chunks.stream().mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size()).sum();
    return new RowGroup(chunks, uncompressed, group.count())
        .setFile_offset(start)
        .setTotal_compressed_size(block.bytes() - start);
  }

  private static boolean wantsKeys(Dictionary dictionary) {
    ScalarType type = dictionary.values().type();
    return type.kind() != Kind.BOOLEAN
        && (!ParquetSchema.isInteger(type) || dictionary.size() <= MANY_INTEGERS);
  }

  /** A writer for each of the batch's leaves, with all its pages made. */
  private static List<ChunkWriter> pages(
      Batch batch, GroupRows group, long pageRows, Buffers buffers) {
    List<ChunkWriter> writers =
        new ParquetSchema(batch.columns())
            .leaves().stream().map(leaf -> new ChunkWriter(leaf, buffers, group.count())).toList();
    long trialRows = Math.min(pageRows, DictionaryTrial.rowsOf(group.count()));
    long row = 0;
    for (int halvings = DictionaryTrial.LOOKS - 1; halvings >= 0; halvings--) {
      row = add(batch, group, writers, row, trialRows >> halvings);
      writers.forEach(ChunkWriter::look);
    }
    for (long page = 0; page < group.count(); page = row) {
      row = add(batch, group, writers, row, Math.min(group.count(), page + pageRows));
      writers.forEach(ChunkWriter::endPage);
    }
    return writers;
  }

  /** Adds the rows up to a place in the group, and returns that. */
  private static long add(
      Batch batch, GroupRows group, List<ChunkWriter> writers, long from, long to) {
    for (long row = from; row < to; ) {
      int count = group.fill(batch, row, to);
      for (ChunkWriter writer : writers) {
        writer.add(count);
      }
      row += count;
    }
    return to;
  }
}
