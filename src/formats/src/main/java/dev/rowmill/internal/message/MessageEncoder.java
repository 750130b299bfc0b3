package dev.rowmill.internal.message;

import dev.rowmill.internal.avro.AvroContainer;
import dev.rowmill.internal.avro.AvroSchemas;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.RecordEncoder;
import dev.rowmill.internal.encode.TextContainer;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/**
 * Makes a record of each row of one shard of a table. All rows with one key are in one shard, and
 * so stay in order. Not thread-safe.
 */
public final class MessageEncoder {
  /** Takes a record, and keeps its arrays. */
  public interface Receiver {
    void accept(byte @Nullable [] key, byte[] value, @Nullable Long millis) throws IOException;
  }

  /** Rows with no key go to the shards in runs of 2^this. */
  private static final int RUN_BITS = 6;

  private final int shard;
  private final int shards;
  private final RecordEncoder records;
  private final byte[] prefix;
  private final int lineEndBytes;
  private final @Nullable RowFilter filter;

  /** The keys and the clock. */
  private final Batch headers;

  private final @Nullable CellWriter keyWriter;
  private final long @Nullable [] clock;
  private final byte[] keyText;
  private final long[] rows;
  private final byte[] @Nullable [] keys;
  private final long[] times;

  public MessageEncoder(
      TableGenerator table,
      FormatSettings format,
      Optional<String> keyColumn,
      int shard,
      int shards) {
    this.shard = shard;
    this.shards = shards;
    boolean isAvro = format.container() instanceof AvroContainer;
    records =
        (format.container() instanceof TextContainer text ? text.encoding() : AvroContainer.RECORDS)
            .records(table);
    prefix = isAvro ? singleObjectHeader(table.slice()) : new byte[0];
    lineEndBytes = isAvro ? 0 : 1;
    filter = table.newFilter().orElse(null);
    headers = table.newBatch(List.of(), BoundColumn::node);
    Node key =
        keyColumn
            .map(name -> table.slice().column(name).node())
            .orElse(table.slice().table().messageKey());
    keyWriter = key == null ? null : JsonCells.textOrJson(headers.add(key));
    keyText = new byte[keyWriter == null ? 0 : keyWriter.maxBytes() + Words.SLACK];
    Node time = table.slice().table().clock();
    clock = time == null ? null : ((NumberVector) headers.add(time)).unscaled();
    rows = new long[headers.capacity()];
    keys = new byte[rows.length][];
    times = new long[rows.length];
  }

  /** Whether the format has a record for each row. */
  public static boolean takes(FormatType format) {
    return format.isReadableWhileWritten() && !format.is(FormatType.Trait.ARROW);
  }

  public void encode(RowRange positions, Receiver out) throws IOException {
    for (long from = positions.from(); from < positions.to(); from += rows.length) {
      int count = keepOwn(find(positions.take(from, rows.length)));
      records.encode(rows, count);
      for (int i = 0; i < count; i++) {
        ByteBuffer record = records.record(i);
        byte[] value = Arrays.copyOf(prefix, prefix.length + record.remaining() - lineEndBytes);
        record.get(value, prefix.length, value.length - prefix.length);
        out.accept(keys[i], value, clock == null ? null : Math.floorDiv(times[i], 1000L));
      }
    }
  }

  private int find(RowRange positions) {
    if (filter != null) {
      return filter.scan(positions.from(), positions.to(), rows, rows.length);
    }
    for (int i = 0; i < positions.count(); i++) {
      rows[i] = positions.from() + i;
    }
    return (int) positions.count();
  }

  /** Moves this shard's rows to the front, with their keys and times, and returns how many. */
  private int keepOwn(int count) {
    headers.fill(rows, count);
    if (keyWriter != null) {
      keyWriter.prepare(count);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      byte[] key =
          keyWriter == null || keyWriter.cells().present()[i] == 0
              ? null
              : Arrays.copyOf(keyText, keyWriter.write(i, keyText, 0));
      if (shards == 1
          || Unsigned.multiplyHigh(
                  RandomBits.redraw(key == null ? rows[i] >>> RUN_BITS : Arrays.hashCode(key)),
                  shards)
              == shard) {
        keys[kept] = key;
        times[kept] = clock == null ? 0 : clock[i];
        rows[kept++] = rows[i];
      }
    }
    return kept;
  }

  /** The marker of Avro's single-object encoding, and the schema's fingerprint. */
  private static byte[] singleObjectHeader(TableSlice table) {
    return ByteBuffer.allocate(2 + Long.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put((byte) 0xC3)
        .put((byte) 0x01)
        .putLong(SchemaNormalization.parsingFingerprint64(AvroSchemas.of(table)))
        .array();
  }
}
