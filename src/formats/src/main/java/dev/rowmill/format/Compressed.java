package dev.rowmill.format;

import dev.rowmill.internal.encode.TextContainer;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;

/** Text as gzip members or zstd frames, which every reader takes for one stream. */
public record Compressed(Text text, Codec codec) implements Format {
  public Compressed {
    if (codec != Codec.GZIP && codec != Codec.ZSTD) {
      throw new BadRequestException(TextContainer.CODECS);
    }
  }

  @Override
  public String name() {
    return text.name();
  }
}
