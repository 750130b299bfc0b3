package dev.rowmill.internal.iceberg;

import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.table.SchemaField;
import dev.rowmill.internal.table.TableSchema;
import dev.rowmill.spec.ScalarType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** Rowmill's types and values as Iceberg's. */
final class IcebergTypes {
  /** That of Iceberg's own writers, in characters or bytes. */
  private static final int BOUND_LENGTH = 16;

  private IcebergTypes() {}

  static Schema schema(TableSchema table) {
    return new Schema(fields(table.columns()));
  }

  /** A value in the class that Iceberg holds it in. */
  static Object value(Object value) {
    if (value instanceof LocalDate date) {
      return DateTimeUtil.daysFromDate(date);
    }
    if (value instanceof Instant instant) {
      return DateTimeUtil.microsFromInstant(instant);
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeUtil.microsFromTimestamp(time);
    }
    if (value instanceof LocalTime time) {
      return DateTimeUtil.microsFromTime(time);
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /**
   * A long text is cut short, which leaves no upper bound if all its characters are the greatest.
   */
  static Optional<ByteBuffer> bound(SchemaField field, @Nullable Object exact, boolean isUpper) {
    return Optional.ofNullable(exact)
        .map(IcebergTypes::value)
        .map(value -> {
          if (value instanceof String text) {
            return isUpper
                ? UnicodeUtil.truncateStringMax(text, BOUND_LENGTH)
                : UnicodeUtil.truncateStringMin(text, BOUND_LENGTH);
          }
          if (value instanceof ByteBuffer bytes) {
            return isUpper
                ? BinaryUtil.truncateBinaryMax(bytes, BOUND_LENGTH)
                : BinaryUtil.truncateBinaryMin(bytes, BOUND_LENGTH);
          }
          return value;
        })
        .map(value -> Conversions.toByteBuffer(type(field), value));
  }

  private static List<Types.NestedField> fields(List<SchemaField> fields) {
    return fields.stream()
        .map(field ->
            field.shape().isNullable()
                ? Types.NestedField.optional(field.id(), field.name(), type(field))
                : Types.NestedField.required(field.id(), field.name(), type(field)))
        .toList();
  }

  private static Type type(SchemaField field) {
    List<SchemaField> inside = field.children();
    if (field.shape() instanceof StructVector) {
      return Types.StructType.of(fields(inside));
    }
    if (inside.isEmpty()) {
      return scalar(field.type());
    }
    SchemaField first = inside.get(0);
    SchemaField last = inside.get(inside.size() - 1);
    if (inside.size() == 1) {
      return last.shape().isNullable()
          ? Types.ListType.ofOptional(last.id(), type(last))
          : Types.ListType.ofRequired(last.id(), type(last));
    }
    return last.shape().isNullable()
        ? Types.MapType.ofOptional(first.id(), last.id(), type(first), type(last))
        : Types.MapType.ofRequired(first.id(), last.id(), type(first), type(last));
  }

  private static Type scalar(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Types.BooleanType.get();
      case INT -> Types.IntegerType.get();
      case LONG -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
      case DATE -> Types.DateType.get();
      case TIMESTAMP -> Types.TimestampType.withZone();
      case DATETIME -> Types.TimestampType.withoutZone();
      case TIME -> Types.TimeType.get();
      case STRING -> Types.StringType.get();
      case BYTES -> Types.BinaryType.get();
      case UUID -> Types.UUIDType.get();
    };
  }
}
