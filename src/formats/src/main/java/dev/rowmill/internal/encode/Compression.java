package dev.rowmill.internal.encode;

import com.github.luben.zstd.Zstd;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.xerial.snappy.Snappy;

/**
 * A codec at a level.
 *
 * @param level 0 for a codec that has no levels
 */
public record Compression(Codec codec, int level) implements Serializable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Higher levels of zstd take hundreds of megabytes on each thread. */
  private static final int MAX_ZSTD_LEVEL = 19;

  public Compression {
    switch (codec) {
      case GZIP -> Checks.range("the level of gzip", level, 1, Deflater.BEST_COMPRESSION);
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
        case GZIP -> writeAndClose(plain, new Gzip(out, level));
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
  public void deflate(ByteBuilder plain, ByteBuilder out) throws IOException {
    Deflater deflater = new Deflater(level, /* nowrap= */ true);
    try {
      writeAndClose(plain, new DeflaterOutputStream(out, deflater, BUFFER_BYTES));
    } finally {
      deflater.end();
    }
  }

  private static void writeAndClose(ByteBuilder plain, OutputStream compressor) throws IOException {
    try (compressor) {
      compressor.write(plain.array(), 0, plain.size());
    }
  }

  private static BadRequestException noLevels(Codec codec) {
    return new BadRequestException(
        "a compression level is for gzip and zstd, but the compression is "
            + codec.name().toLowerCase(Locale.ROOT));
  }

  /** Only a subclass can set the level of the JDK's gzip. */
  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out, int level) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(level);
    }
  }
}
