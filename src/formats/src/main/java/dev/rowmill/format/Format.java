package dev.rowmill.format;

import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.Codec;
import java.io.Serializable;

/** A way to write rows, with its settings. */
public sealed interface Format extends Serializable
    permits Text, Compressed, Arrow, Avro, Parquet, Iceberg, Delta {
  /** The format's name, as {@code --format} spells it. */
  String name();

  default Codec codec() {
    return Codec.NONE;
  }

  /** The end of a part's name, with its dot; or nothing. */
  default String extension() {
    return FormatSettings.of(this).container().extension();
  }
}
