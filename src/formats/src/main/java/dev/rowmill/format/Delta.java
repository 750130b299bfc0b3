package dev.rowmill.format;

import dev.rowmill.spec.Codec;

/** A Delta table, with the codec of its Parquet files. It needs rowmill-delta. */
public record Delta(Codec codec) implements Format {
  public static final Delta DEFAULT = new Delta(Codec.SNAPPY);

  @Override
  public String name() {
    return "delta";
  }
}
