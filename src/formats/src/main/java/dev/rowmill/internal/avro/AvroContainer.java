package dev.rowmill.internal.avro;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.encode.Encoding;
import dev.rowmill.internal.encode.FramingEncoder;
import dev.rowmill.internal.encode.RecordBlocks;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.encode.SparkMetadata;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Avro's container file, of the records that {@link AvroCells} encodes. */
public record AvroContainer(Compression compression) implements Container {
  public static final Encoding RECORDS =
      table -> new RowColumns(table, AvroCells.class, AvroCells::orNull).joined("", "");

  @Override
  public String extension() {
    return ".avro";
  }

  @Override
  public void check(TableSlice table) {
    AvroSchemas.of(table);
  }

  @Override
  public byte[] header(TableSlice table) {
    ByteBuilder header = new ByteBuilder();
    try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
      file.setCodec(
              CodecFactory.fromString(
                  switch (compression.codec()) {
                    case NONE -> DataFileConstants.NULL_CODEC;
                    case GZIP -> DataFileConstants.DEFLATE_CODEC;
                    case ZSTD -> DataFileConstants.ZSTANDARD_CODEC;
                    case SNAPPY -> DataFileConstants.SNAPPY_CODEC;
                  }))
          .setMeta(SparkMetadata.VERSION_KEY, SparkMetadata.VERSION)
          .create(AvroSchemas.of(table), header, syncMarker(table));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return header.toBytes();
  }

  @Override
  public BlockEncoder blocks(TableGenerator table) {
    byte[] sync = syncMarker(table.slice());
    ByteBuilder compressed = new ByteBuilder();
    return new FramingEncoder(
        new RecordBlocks(RECORDS.records(table)),
        (plain, rows, out) -> {
          compress(plain, compressed);
          out.writeZigZag(rows);
          out.writeZigZag(compressed.size());
          out.write(compressed.array(), 0, compressed.size());
          out.write(sync);
        });
  }

  private void compress(ByteBuilder plain, ByteBuilder out) throws IOException {
    out.setSize(0);
    if (compression.codec() == Codec.GZIP) {
      compression.deflate(plain, out);
      return;
    }
    compression.compress(plain, out);
    if (compression.codec() == Codec.SNAPPY) {
      CRC32 checksum = new CRC32();
      checksum.update(plain.buffer());
      out.writeInt(Integer.reverseBytes((int) checksum.getValue()));
    }
  }

  /** The marker between blocks. It comes from the seed, so that the bytes repeat. */
  private static byte[] syncMarker(TableSlice table) {
    RandomBits bits = table.table().bits().fork("").fork("sync");
    return ByteBuffer.allocate(DataFileConstants.SYNC_SIZE)
        .putLong(bits.at(0))
        .putLong(bits.at(1))
        .array();
  }
}
