package dev.rowmill.internal.encode;

import com.github.luben.zstd.Zstd;
import dev.rowmill.spec.Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.xerial.snappy.Snappy;

/** Calls the codecs. */
public final class Compression {

  private static final int BUFFER_BYTES = 1 << 16;

  private Compression() {}

  /**
   * Appends all that one builder holds to another, as one gzip member, zstd frame or snappy block.
   */
  public static void compress(Codec codec, ByteBuilder plain, int zstdLevel, ByteBuilder out) {
    try {
      switch (codec) {
        case NONE -> out.write(plain.array(), 0, plain.size());
        case GZIP -> writeAndClose(plain, new GZIPOutputStream(out, BUFFER_BYTES));
        case ZSTD -> {
          int room = (int) Zstd.compressBound(plain.size());
          out.setSize(
              out.size()
                  + (int)
                      Zstd.compressByteArray(
                          out.reserve(room),
                          out.size(),
                          room,
                          plain.array(),
                          0,
                          plain.size(),
                          zstdLevel));
        }
        case SNAPPY ->
            out.setSize(
                out.size()
                    + Snappy.compress(
                        plain.array(),
                        0,
                        plain.size(),
                        out.reserve(Snappy.maxCompressedLength(plain.size())),
                        out.size()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a gzip member holds, without its frame. */
  public static void deflate(ByteBuilder plain, ByteBuilder out) throws IOException {
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, /* nowrap= */ true);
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
}
