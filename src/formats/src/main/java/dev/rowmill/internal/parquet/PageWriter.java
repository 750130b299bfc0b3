package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Compresses pages and puts their headers before them. One thread's chunks share its buffers. */
final class PageWriter {
  private final Compression compression;
  private final ByteBuilder plain = new ByteBuilder();
  private final ByteBuilder compressed = new ByteBuilder();

  PageWriter(Compression compression) {
    this.compression = compression;
  }

  boolean uses(Compression other) {
    return compression.equals(other);
  }

  CompressionCodec codec() {
    Codec codec = compression.codec();
    return codec == Codec.NONE
        ? CompressionCodec.UNCOMPRESSED
        : CompressionCodec.valueOf(codec.name());
  }

  /** An empty buffer to make a page in. */
  ByteBuilder start() {
    plain.setSize(0);
    return plain;
  }

  /** Appends that many plain values to a page, in the encoding that suits them. */
  static Encoding encode(ScalarType type, ByteBuilder values, int count, ByteBuilder page) {
    if (type.kind() == Kind.BOOLEAN) {
      Ints bits = new Ints();
      int[] truths = bits.reserve(count);
      for (int i = 0; i < count; i++) {
        truths[i] = values.array()[i];
      }
      bits.setSize(count);
      bits.writePacked(1, page);
      return Encoding.PLAIN;
    }
    if (ParquetSchema.isInteger(type)
        && new Deltas(values, ParquetSchema.width(type)).writeIfSmaller(page)) {
      return Encoding.DELTA_BINARY_PACKED;
    }
    // DELTA_BYTE_ARRAY would suit many texts, but Arrow cannot read it into a dictionary.
    page.write(values.array(), 0, values.size());
    return Encoding.PLAIN;
  }

  /**
   * Appends a page, and returns its size before compression. The header needs only its type and
   * that type's part.
   */
  int write(PageHeader header, ByteBuilder content, ByteBuilder out) {
    int start = out.size();
    ByteBuilder packed = compress(header, content, out);
    int headerBytes = out.size() - start;
    out.write(packed.array(), 0, packed.size());
    return headerBytes + content.size();
  }

  /** Appends only the header, and returns what must follow it, which the next page replaces. */
  ByteBuilder compress(PageHeader header, ByteBuilder content, ByteBuilder out) {
    compressed.setSize(0);
    compression.compress(content, compressed);
    CRC32 checksum = new CRC32();
    checksum.update(compressed.buffer());
    try {
      Util.writePageHeader(
          header
              .setUncompressed_page_size(content.size())
              .setCompressed_page_size(compressed.size())
              .setCrc((int) checksum.getValue()),
          out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return compressed;
  }
}
