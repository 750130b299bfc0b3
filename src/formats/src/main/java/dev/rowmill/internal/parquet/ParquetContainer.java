package dev.rowmill.internal.parquet;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.generate.TableGenerator;

/**
 * Parquet, with a row group to a block.
 *
 * @param rowGroupBytes about the size of one in a file, or 0 for the default
 */
public record ParquetContainer(Compression compression, long rowGroupBytes, boolean hasFieldIds)
    implements Container {

  @Override
  public String extension() {
    return switch (compression.codec()) {
      case NONE -> ".parquet";
      case GZIP -> ".gz.parquet";
      case ZSTD -> ".zstd.parquet";
      case SNAPPY -> ".snappy.parquet";
    };
  }

  @Override
  public long encoderBytes(TableSlice table) {
    return RowGroupEncoder.memoryFor(table, rowGroupBytes);
  }

  @Override
  public byte[] header(TableSlice table) {
    return ParquetFooter.magic();
  }

  @Override
  public BlockEncoder blocks(TableGenerator table) {
    return new RowGroupEncoder(table, compression, rowGroupBytes);
  }

  @Override
  public byte[] footer(TableSlice table, BlockLog blocks) {
    return ParquetFooter.of(table.columns(), blocks, hasFieldIds);
  }
}
