package dev.rowmill.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.RecordBlocks;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/**
 * A block is one record batch, or more if its rows turn out far longer than the file's first. Its
 * note has the bytes of each one's metadata and body.
 */
final class RecordBatchEncoder implements BlockEncoder {
  /**
   * A batch stays in a core's cache, but gives each array enough values to be worth its metadata.
   */
  private static final long BLOCK_BYTES = 1 << 20;

  private static final long BYTES_PER_ARRAY = 16 << 10;
  private static final long MAX_BLOCK_BYTES = 16 << 20;
  private static final int MAX_OVERSHOOT = 4;

  private final Batch batch;
  private final Compression compression;
  private final boolean keepsNotes;
  private final List<ArrayBuilder> columns;

  /** The columns and all that they hold, in the order of a batch's metadata. */
  private final List<ArrayBuilder> arrays;

  private final long blockBytes;
  private final FlatBufferBuilder flat = new FlatBufferBuilder();
  private final ByteBuilder metadata = new ByteBuilder();
  private final ByteBuilder notes = new ByteBuilder();
  private final ByteBuilder scratch = new ByteBuilder();

  /** Direct, since a channel would copy a heap buffer into a direct one. */
  private ByteBuffer message = ByteBuffer.allocate(0);

  RecordBatchEncoder(Batch batch, Compression compression, boolean keepsNotes) {
    this.batch = batch;
    this.compression = compression;
    this.keepsNotes = keepsNotes;
    columns = batch.vectors().stream().map(ArrayBuilder::new).toList();
    arrays = columns.stream().flatMap(ArrayBuilder::withChildren).toList();
    blockBytes = Math.min(MAX_BLOCK_BYTES, Math.max(BLOCK_BYTES, BYTES_PER_ARRAY * arrays.size()));
  }

  @Override
  public long blockRows(RowRange file) throws IOException {
    return RecordBlocks.rowsIn(
        blockBytes,
        file,
        rows -> {
          for (long row = rows.from(); row < rows.to(); row = batch.end()) {
            append(row, rows.to());
          }
          long bytes = bufferedBytes();
          arrays.forEach(ArrayBuilder::clear);
          return bytes;
        });
  }

  /** The arrays, which grow by doubling, the message and the generator's batch. */
  @Override
  public long memoryBytes() {
    return 4 * blockBytes
        + batch.capacity()
            * batch.vectors().stream().mapToLong(vector -> 4 * vector.maxBytes()).sum();
  }

  @Override
  public byte[] encode(RowRange block, ByteSink sink) throws IOException {
    notes.setSize(0);
    for (long row = block.from(); row < block.to(); ) {
      int rows = 0;
      do {
        rows += append(row, block.to());
        row = batch.end();
      } while (row < block.to() && bufferedBytes() < MAX_OVERSHOOT * blockBytes);
      if (rows > 0) {
        flush(rows, sink);
      }
    }
    return keepsNotes ? notes.toBytes() : new byte[0];
  }

  private int append(long from, long to) {
    int count = batch.fill(from, to);
    for (ArrayBuilder column : columns) {
      column.append(0, count, null);
    }
    return count;
  }

  private long bufferedBytes() {
    long bytes = 0;
    for (ArrayBuilder array : arrays) {
      bytes += array.bytes();
    }
    return bytes;
  }

  private void flush(int rows, ByteSink sink) throws IOException {
    List<ByteBuilder> buffers = new ArrayList<>();
    arrays.forEach(array -> array.finish(buffers));
    if (compression.codec() != Codec.NONE) {
      buffers.forEach(this::compress);
    }
    int bodyBytes = buffers.stream().mapToInt(buffer -> Words.roundUp(buffer.size())).sum();
    describe(rows, buffers, bodyBytes);
    int bytes = metadata.size() + bodyBytes;
    if (bytes > message.capacity()) {
      message = ByteBuffer.allocateDirect(bytes + bytes / 4);
    }
    message.clear().put(metadata.buffer());
    for (ByteBuilder buffer : buffers) {
      Messages.pad(buffer);
      message.put(buffer.array(), 0, buffer.size());
    }
    sink.accept(message.flip(), rows);
    notes.writeInt(metadata.size());
    notes.writeInt(bodyBytes);
    arrays.forEach(ArrayBuilder::clear);
  }

  /** A compressed buffer starts with its plain length. */
  private void compress(ByteBuilder buffer) {
    if (buffer.size() > 0) {
      Words.put(scratch.reserve(Long.BYTES), 0, buffer.size());
      scratch.setSize(Long.BYTES);
      compression.compress(buffer, scratch);
      buffer.setSize(0);
      buffer.write(scratch.array(), 0, scratch.size());
    }
  }

  /** Sets the metadata. A flat buffer's vectors are filled from their end. */
  private void describe(int rows, List<ByteBuilder> buffers, int bodyBytes) {
    flat.clear();
    RecordBatch.startNodesVector(flat, arrays.size());
    for (int i = arrays.size() - 1; i >= 0; i--) {
      FieldNode.createFieldNode(flat, arrays.get(i).length(), arrays.get(i).nulls());
    }
    int nodes = flat.endVector();
    RecordBatch.startBuffersVector(flat, buffers.size());
    long offset = bodyBytes;
    for (int i = buffers.size() - 1; i >= 0; i--) {
      offset -= Words.roundUp(buffers.get(i).size());
      Buffer.createBuffer(flat, offset, buffers.get(i).size());
    }
    int places = flat.endVector();
    int codec =
        compression.codec() == Codec.NONE
            ? 0
            : BodyCompression.createBodyCompression(
                flat, CompressionType.ZSTD, BodyCompressionMethod.BUFFER);
    metadata.setSize(0);
    Messages.write(
        flat,
        MessageHeader.RecordBatch,
        RecordBatch.createRecordBatch(flat, rows, nodes, places, codec, 0),
        bodyBytes,
        metadata);
  }
}
