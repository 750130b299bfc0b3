package dev.rowmill.format;

import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.FramingEncoder;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.util.List;
import java.util.Map;

/** Text as gzip members or zstd frames, one to a block, which every reader takes for one stream. */
public record Compressed(Text text, Codec codec) implements Format {
  /** That of the zstd program. */
  private static final int ZSTD_LEVEL = 3;

  public Compressed {
    if (codec != Codec.GZIP && codec != Codec.ZSTD) {
      throw new BadRequestException(
          "text can be compressed with gzip or zstd; snappy has no file format that readers agree on, and is for Parquet and Avro");
    }
  }

  /**
   * The text that a format writes, compressed or not.
   *
   * @hidden
   */
  public static Format plain(Format format) {
    return format instanceof Compressed compressed ? compressed.text : format;
  }

  @Override
  public String extension() {
    return text.extension() + (codec == Codec.GZIP ? ".gz" : ".zst");
  }

  @Override
  public void check(TableGenerator table) {
    text.check(table);
  }

  @Override
  public byte[] header(TableGenerator table) {
    return frame(text.header(table), false);
  }

  @Override
  public BlockEncoder encoder(TableGenerator table) {
    return new FramingEncoder(
        text.encoder(table),
        (plain, rows, out) -> Compression.compress(codec, plain, ZSTD_LEVEL, out));
  }

  /** A file of no bytes would not be valid. */
  @Override
  public byte[] footer(TableGenerator table, BlockLog blocks) {
    return frame(text.footer(table, blocks), blocks.bytes() == 0);
  }

  @Override
  public byte[] prologue(List<TableGenerator> tables) {
    return frame(text.prologue(tables), false);
  }

  @Override
  public byte[] epilogue(List<TableGenerator> tables) {
    return frame(text.epilogue(tables), false);
  }

  @Override
  public boolean isScript() {
    return text.isScript();
  }

  @Override
  public Map<String, byte[]> schemaFiles(TableGenerator table) {
    return text.schemaFiles(table);
  }

  private byte[] frame(byte[] bytes, boolean evenIfEmpty) {
    ByteBuilder plain = new ByteBuilder();
    ByteBuilder framed = new ByteBuilder();
    plain.write(bytes);
    if (bytes.length > 0 || evenIfEmpty) {
      Compression.compress(codec, plain, ZSTD_LEVEL, framed);
    }
    return framed.toBytes();
  }
}
