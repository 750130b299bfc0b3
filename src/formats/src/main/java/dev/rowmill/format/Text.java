package dev.rowmill.format;

import dev.rowmill.spec.Codec;

/** A format with a line to a row. */
public sealed interface Text extends Format permits Delimited, JsonLines, Sql {
  /** This text as one of the codec's own files. */
  default Format compressed(Codec codec) {
    return codec == Codec.NONE ? this : new Compressed(this, codec);
  }
}
