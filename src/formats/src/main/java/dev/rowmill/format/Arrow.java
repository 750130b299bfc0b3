package dev.rowmill.format;

import dev.rowmill.internal.arrow.ArrowContainer;
import dev.rowmill.spec.Codec;

/**
 * Arrow's IPC format, plain or with zstd.
 *
 * @param isStream whether it is the stream, which can be read from a pipe; or else the file, also
 *     known as Feather
 */
public record Arrow(boolean isStream, Codec codec) implements Format {
  public static final Arrow FILE = new Arrow(false, Codec.NONE);
  public static final Arrow STREAM = new Arrow(true, Codec.NONE);

  public Arrow {
    ArrowContainer.checkCodec(codec);
  }

  @Override
  public String name() {
    return "arrow";
  }
}
