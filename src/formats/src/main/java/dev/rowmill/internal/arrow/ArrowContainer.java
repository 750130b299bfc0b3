package dev.rowmill.internal.arrow;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/**
 * Arrow's IPC stream: a schema, record batches and an end. The file has a mark around that, and an
 * index of the batches.
 */
public record ArrowContainer(boolean isStream, Compression compression) implements Container {
  private static final byte[] MAGIC = "ARROW1".getBytes(US_ASCII);

  public ArrowContainer {
    checkCodec(compression.codec());
  }

  public static boolean takes(Codec codec) {
    return codec == Codec.NONE || codec == Codec.ZSTD;
  }

  public static void checkCodec(Codec codec) {
    if (!takes(codec)) {
      throw new BadRequestException(
          "Arrow can be compressed with zstd, and not with "
              + codec.name().toLowerCase(Locale.ROOT));
    }
  }

  @Override
  public String extension() {
    return isStream ? ".arrows" : ".arrow";
  }

  @Override
  public byte[] header(TableSlice table) {
    ByteBuilder out = new ByteBuilder();
    if (!isStream) {
      out.write(MAGIC);
      Messages.pad(out);
    }
    FlatBufferBuilder flat = new FlatBufferBuilder();
    Messages.write(flat, MessageHeader.Schema, new ArrowSchema(flat).of(table.columns()), 0, out);
    return out.toBytes();
  }

  @Override
  public BlockEncoder blocks(TableGenerator table) {
    return new RecordBatchEncoder(table.newBatch(), compression, !isStream);
  }

  @Override
  public byte[] footer(TableSlice table, BlockLog blocks) {
    ByteBuilder out = new ByteBuilder();
    Messages.writeEnd(out);
    if (!isStream) {
      byte[] index = index(table, blocks);
      out.write(index);
      out.writeInt(index.length);
      out.write(MAGIC);
    }
    return out.toBytes();
  }

  private static byte[] index(TableSlice table, BlockLog blocks) {
    record Place(long offset, int metadataBytes, int bodyBytes) {}
    List<Place> places = new ArrayList<>();
    blocks
        .notes()
        .forEach((start, note) -> {
          long offset = start;
          for (int at = 0; at < note.length; at += 2 * Integer.BYTES) {
            Place place =
                new Place(offset, Words.getInt(note, at), Words.getInt(note, at + Integer.BYTES));
            places.add(place);
            offset += place.metadataBytes() + place.bodyBytes();
          }
        });
    FlatBufferBuilder flat = new FlatBufferBuilder();
    int schema = new ArrowSchema(flat).of(table.columns());
    Footer.startDictionariesVector(flat, 0);
    int dictionaries = flat.endVector();
    Footer.startRecordBatchesVector(flat, places.size());
    for (int i = places.size() - 1; i >= 0; i--) {
      Place place = places.get(i);
      Block.createBlock(flat, place.offset(), place.metadataBytes(), place.bodyBytes());
    }
    int batches = flat.endVector();
    flat.finish(Footer.createFooter(flat, MetadataVersion.V5, schema, dictionaries, batches, 0));
    return flat.sizedByteArray();
  }
}
