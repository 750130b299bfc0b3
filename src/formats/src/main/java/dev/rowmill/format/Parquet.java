package dev.rowmill.format;

import dev.rowmill.spec.Codec;

/** Parquet, with the codec inside its pages. */
public record Parquet(Codec codec) implements Format {
  public static final Parquet DEFAULT = new Parquet(Codec.SNAPPY);

  @Override
  public String name() {
    return "parquet";
  }
}
