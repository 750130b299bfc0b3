package dev.rowmill.format;

import dev.rowmill.spec.Codec;

/** An Iceberg table of version 2, with the codec of its Parquet files. It needs rowmill-iceberg. */
public record Iceberg(Codec codec) implements Format {
  public static final Iceberg DEFAULT = new Iceberg(Codec.SNAPPY);

  @Override
  public String name() {
    return "iceberg";
  }
}
