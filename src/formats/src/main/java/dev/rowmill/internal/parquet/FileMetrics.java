package dev.rowmill.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.order.HivePaths;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.table.SchemaField;
import dev.rowmill.internal.table.TableFile;
import dev.rowmill.internal.table.TableSchema;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Reads what a table's metadata needs of a Parquet file from its footer. Thread-safe. */
public final class FileMetrics {
  /** Most footers fit, and then take one request. */
  private static final int TAIL_BYTES = 32 << 10;

  /** The footer's length, and the magic. */
  private static final int END_BYTES = 8;

  private final TableSchema schema;
  private final List<SchemaField> leaves;
  private final Set<List<String>> repeated;

  /** {@code inFiles} is the table with the columns that its files have. */
  public FileMetrics(TableSchema schema, TableSlice inFiles) {
    this.schema = schema;
    List<SchemaField> fields =
        schema.columns().stream()
            .filter(column -> inFiles.columns().containsKey(column.name()))
            .toList();
    leaves = SchemaField.flattened(fields).filter(field -> field.children().isEmpty()).toList();
    repeated =
        SchemaField.flattened(fields)
            .filter(field -> field.shape() instanceof ListVector)
            .flatMap(list -> SchemaField.flattened(list.children()))
            .map(SchemaField::path)
            .collect(Collectors.toSet());
  }

  /**
   * The file lies at that path in the table's folder, which ends in a slash unless it is the
   * storage itself.
   */
  public TableFile read(Storage storage, String folder, String path, long bytes)
      throws IOException {
    FileMetaData footer = footer(storage, folder + path, bytes);
    List<@Nullable Object> partition = new ArrayList<>();
    for (String column : schema.partitionBy()) {
      partition.add(
          HivePaths.valueOf(
              Location.steps(path).get(partition.size()), schema.column(column).type()));
    }
    List<RowGroup> groups = footer.getRow_groups();
    return new TableFile(
        path,
        footer.getNum_rows(),
        bytes,
        groups.stream().map(RowGroup::getFile_offset).toList(),
        partition,
        IntStream.range(0, leaves.size())
            .filter(leaf -> !repeated.contains(leaves.get(leaf).path()))
            .mapToObj(leaf ->
                metrics(
                    leaves.get(leaf),
                    groups.stream()
                        .map(group -> group.getColumns().get(leaf).getMeta_data())
                        .toList()))
            .toList());
  }

  private static FileMetaData footer(Storage storage, String file, long bytes) throws IOException {
    byte[] tail = tail(storage, file, Math.max(0, bytes - TAIL_BYTES));
    int length = Words.getInt(tail, tail.length - END_BYTES) + END_BYTES;
    if (length > tail.length) {
      tail = tail(storage, file, bytes - length);
    }
    return Util.readFileMetaData(new ByteArrayInputStream(tail, tail.length - length, length));
  }

  private static byte[] tail(Storage storage, String file, long offset) throws IOException {
    try (InputStream in = storage.open(file, offset)) {
      return in.readAllBytes();
    }
  }

  private static TableFile.ColumnMetrics metrics(SchemaField field, List<ColumnMetaData> chunks) {
    List<Statistics> withValues =
        chunks.stream()
            .filter(chunk -> chunk.getStatistics().getNull_count() < chunk.getNum_values())
            .map(ColumnMetaData::getStatistics)
            .toList();
    boolean isBounded =
        !withValues.isEmpty() && withValues.stream().allMatch(Statistics::isSetMin_value);
    ScalarType type = field.type();
    return new TableFile.ColumnMetrics(
        field,
        chunks.stream().mapToLong(ColumnMetaData::getTotal_compressed_size).sum(),
        chunks.stream().mapToLong(chunk -> chunk.getStatistics().getNull_count()).sum(),
        isBounded
            ? value(
                type,
                withValues.stream().map(Statistics::getMin_value).min(order(type)).orElseThrow())
            : null,
        isBounded
            ? value(
                type,
                withValues.stream().map(Statistics::getMax_value).max(order(type)).orElseThrow())
            : null);
  }

  @SuppressWarnings("unchecked") // The values of all other kinds are comparable.
  private static Comparator<byte[]> order(ScalarType type) {
    return type.kind().hasLength() || type.kind() == Kind.UUID
        ? Arrays::compareUnsigned
        : (a, b) -> ((Comparable<Object>) value(type, a)).compareTo(value(type, b));
  }

  private static Object value(ScalarType type, byte[] plain) {
    ByteBuffer bytes = ByteBuffer.wrap(plain);
    long number =
        plain.length == Long.BYTES
            ? Words.get(plain, 0)
            : plain.length == Integer.BYTES ? Words.getInt(plain, 0) : 0;
    return switch (type.kind()) {
      case BOOLEAN -> plain[0] != 0;
      case INT, LONG, DATE, TIMESTAMP, DATETIME, TIME ->
          NumberVector.valueOf(type.kind(), number, 0);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) number));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(number));
      case DECIMAL ->
          new BigDecimal(
              plain.length == ParquetSchema.WIDE_BYTES
                  ? new BigInteger(plain)
                  : BigInteger.valueOf(number),
              type.scale());
      case STRING -> new String(plain, UTF_8);
      case BYTES -> plain;
      case UUID -> new UUID(bytes.getLong(), bytes.getLong());
    };
  }
}
