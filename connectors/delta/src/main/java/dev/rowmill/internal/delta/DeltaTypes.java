package dev.rowmill.internal.delta;

import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.table.SchemaField;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rowmill's types and values as Delta's. */
final class DeltaTypes {
  private DeltaTypes() {}

  /**
   * Refuses a type that Delta lacks. A nested field may always be null, since Spark takes one that
   * may not for a violation wherever its struct is null.
   */
  static StructType struct(List<SchemaField> fields) {
    return new StructType(
        fields.stream()
            .map(field ->
                new StructField(
                    field.name(),
                    type(field),
                    field.path().size() > 1 || field.shape().isNullable()))
            .toList());
  }

  static Literal literal(SchemaField field, @Nullable Object value) {
    if (value == null) {
      return Literal.ofNull(type(field));
    }
    ScalarType type = field.type();
    return switch (type.kind()) {
      case BOOLEAN -> Literal.ofBoolean((Boolean) value);
      case INT -> Literal.ofInt((Integer) value);
      case LONG -> Literal.ofLong((Long) value);
      case FLOAT -> Literal.ofFloat((Float) value);
      case DOUBLE -> Literal.ofDouble((Double) value);
      case DECIMAL -> Literal.ofDecimal((BigDecimal) value, type.precision(), type.scale());
      case DATE -> Literal.ofDate((int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP -> Literal.ofTimestamp(micros((Instant) value));
      case DATETIME ->
          Literal.ofTimestampNtz(micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
      case STRING -> Literal.ofString((String) value);
      case BYTES -> Literal.ofBinary((byte[]) value);
      case TIME, UUID -> throw lacking(field);
    };
  }

  private static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.get(ChronoField.MICRO_OF_SECOND);
  }

  private static DataType type(SchemaField field) {
    List<SchemaField> inside = field.children();
    if (field.shape() instanceof StructVector) {
      return struct(inside);
    }
    if (!inside.isEmpty()) {
      SchemaField last = inside.get(inside.size() - 1);
      return inside.size() == 1
          ? new ArrayType(type(last), last.shape().isNullable())
          : new MapType(type(inside.get(0)), type(last), last.shape().isNullable());
    }
    return switch (field.type().kind()) {
      case BOOLEAN -> BooleanType.BOOLEAN;
      case INT -> IntegerType.INTEGER;
      case LONG -> LongType.LONG;
      case FLOAT -> FloatType.FLOAT;
      case DOUBLE -> DoubleType.DOUBLE;
      case DECIMAL -> new DecimalType(field.type().precision(), field.type().scale());
      case DATE -> DateType.DATE;
      case TIMESTAMP -> TimestampType.TIMESTAMP;
      case DATETIME -> TimestampNTZType.TIMESTAMP_NTZ;
      case STRING -> StringType.STRING;
      case BYTES -> BinaryType.BINARY;
      case TIME, UUID -> throw lacking(field);
    };
  }

  private static BadRequestException lacking(SchemaField field) {
    return new BadRequestException(
        String.join(".", field.path())
            + " has the type "
            + field.type()
            + ", which Delta lacks; cast it to a string, or use iceberg");
  }
}
