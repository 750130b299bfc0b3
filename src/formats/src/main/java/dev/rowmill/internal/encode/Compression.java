package dev.rowmill.internal.encode;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.github.luben.zstd.Zstd;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.xerial.snappy.Snappy;

/**
 * A codec at a level.
 *
 * @param level 0 for a codec that has no levels
 */
public record Compression(Codec codec, int level) implements Serializable {
  private static final int MAX_GZIP_LEVEL = 9;

  /** Higher levels of zstd take hundreds of megabytes on each thread. */
  private static final int MAX_ZSTD_LEVEL = 19;

  public Compression {
    switch (codec) {
      case GZIP -> Checks.range("the level of gzip", level, 1, MAX_GZIP_LEVEL);
      case ZSTD -> Checks.range("the level of zstd", level, 1, MAX_ZSTD_LEVEL);
      case NONE, SNAPPY -> {
        if (level != 0) {
          throw noLevels(codec);
        }
      }
    }
  }

  /**
   * The default levels are far quicker than those of the codecs' programs, for a few more bytes.
   */
  public static Compression of(Codec codec) {
    return new Compression(
        codec,
        switch (codec) {
          case GZIP -> 4;
          case ZSTD -> 1;
          case NONE, SNAPPY -> 0;
        });
  }

  public Compression atLevel(int other) {
    if (level == 0) {
      throw noLevels(codec);
    }
    return new Compression(codec, other);
  }

  /**
   * Appends all that one builder holds to another, as one gzip member, zstd frame or snappy block.
   */
  public void compress(ByteBuilder plain, ByteBuilder out) {
    try {
      switch (codec) {
        case NONE -> out.write(plain.array(), 0, plain.size());
        case GZIP -> deflate(plain, out, true);
        case ZSTD -> {
          int room = (int) Zstd.compressBound(plain.size());
          long bytes =
              Zstd.compressByteArray(
                  out.reserve(room), out.size(), room, plain.array(), 0, plain.size(), level);
          out.setSize(out.size() + (int) bytes);
        }
        case SNAPPY -> {
          byte[] room = out.reserve(Snappy.maxCompressedLength(plain.size()));
          out.setSize(
              out.size() + Snappy.compress(plain.array(), 0, plain.size(), room, out.size()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a gzip member holds, without its frame. */
  public void deflate(ByteBuilder plain, ByteBuilder out) {
    deflate(plain, out, false);
  }

  /** By libdeflate, which is about three times as quick as the JDK's zlib. */
  private void deflate(ByteBuilder plain, ByteBuilder out, boolean isFramed) {
    try (LibdeflateCompressor compressor = new LibdeflateCompressor(level)) {
      int room = compressor.gzipCompressBound(plain.size());
      byte[] bytes = out.reserve(room);
      out.setSize(
          out.size()
              + (isFramed
                  ? compressor.gzipCompress(plain.array(), 0, plain.size(), bytes, out.size(), room)
                  : compressor.deflateCompress(
                      plain.array(), 0, plain.size(), bytes, out.size(), room)));
    }
  }

  private static BadRequestException noLevels(Codec codec) {
    return new BadRequestException(
        "a compression level is for gzip and zstd, but the compression is "
            + codec.name().toLowerCase(Locale.ROOT));
  }
}
