package dev.rowmill.format;

import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.parquet.ParquetFooter;
import dev.rowmill.internal.parquet.RowGroupEncoder;
import dev.rowmill.spec.Codec;

/** Parquet, with a row group to a block. */
public record Parquet(Codec codec) implements Format {
  public static final Parquet DEFAULT = new Parquet(Codec.SNAPPY);

  @Override
  public String extension() {
    return switch (codec) {
      case NONE -> ".parquet";
      case GZIP -> ".gz.parquet";
      case ZSTD -> ".zstd.parquet";
      case SNAPPY -> ".snappy.parquet";
    };
  }

  @Override
  public void check(TableGenerator table) {
    Delimited.refuseInput(table);
  }

  @Override
  public byte[] header(TableGenerator table) {
    return ParquetFooter.magic();
  }

  @Override
  public BlockEncoder encoder(TableGenerator table) {
    return new RowGroupEncoder(table, codec);
  }

  @Override
  public byte[] footer(TableGenerator table, BlockLog blocks) {
    return ParquetFooter.of(table.columns(), blocks);
  }
}
