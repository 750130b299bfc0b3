package dev.rowmill.format;

import dev.rowmill.spec.Codec;

/** Avro's container file. Its codec for gzip is deflate. */
public record Avro(Codec codec) implements Format {
  public static final Avro DEFAULT = new Avro(Codec.SNAPPY);

  @Override
  public String name() {
    return "avro";
  }
}
