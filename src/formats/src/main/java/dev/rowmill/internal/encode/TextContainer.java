package dev.rowmill.internal.encode;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.util.List;
import java.util.Map;

/** Records one after another, plain or as a gzip member or zstd frame to a block. */
public record TextContainer(Encoding encoding, String plainExtension, Compression compression)
    implements Container {

  public static final String CODECS =
      "text can be compressed with gzip or zstd; snappy has no file format that readers agree on, and is for Parquet and Avro";

  public TextContainer {
    if (compression.codec() == Codec.SNAPPY) {
      throw new BadRequestException(CODECS);
    }
  }

  @Override
  public String extension() {
    Codec codec = compression.codec();
    return plainExtension + (codec == Codec.NONE ? "" : codec == Codec.GZIP ? ".gz" : ".zst");
  }

  @Override
  public void check(TableSlice table) {
    encoding.check(table);
  }

  @Override
  public byte[] header(TableSlice table) {
    return frame(encoding.header(table), false);
  }

  @Override
  public BlockEncoder blocks(TableGenerator table) {
    BlockEncoder plain = new RecordBlocks(encoding.records(table));
    return compression.codec() == Codec.NONE
        ? plain
        : new FramingEncoder(plain, (bytes, rows, out) -> compression.compress(bytes, out));
  }

  /** A compressed file of no bytes would not be valid. */
  @Override
  public byte[] footer(TableSlice table, BlockLog blocks) {
    return frame(encoding.footer(table, blocks), blocks.bytes() == 0);
  }

  @Override
  public byte[] prologue(List<TableSlice> tables) {
    return frame(encoding.prologue(tables), false);
  }

  @Override
  public int rankOf(TableSlice table) {
    return encoding.rankOf(table);
  }

  @Override
  public byte[] epilogue(List<TableSlice> tables) {
    return frame(encoding.epilogue(tables), false);
  }

  @Override
  public Map<String, byte[]> schemaFiles(TableSlice table) {
    return encoding.schemaFiles(table);
  }

  private byte[] frame(byte[] bytes, boolean evenIfEmpty) {
    ByteBuilder plain = new ByteBuilder();
    ByteBuilder framed = new ByteBuilder();
    plain.write(bytes);
    if (bytes.length > 0 || evenIfEmpty) {
      compression.compress(plain, framed);
    }
    return framed.toBytes();
  }
}
