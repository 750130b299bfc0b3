package dev.rowmill.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/**
 * Adds the Arrow schema of some columns to a flat buffer. Each method returns the offset of what it
 * added.
 */
record ArrowSchema(FlatBufferBuilder flat) {
  private static final int WIDE_BYTES = 16;

  /** A member of the union of types, and the offset of its settings. */
  private record ArrowType(byte member, int settings) {}

  int of(Map<String, Vector> columns) {
    return Schema.createSchema(
        flat, Endianness.Little, Schema.createFieldsVector(flat, fields(columns)), 0, 0);
  }

  private int[] fields(Map<String, Vector> vectors) {
    return vectors.entrySet().stream()
        .mapToInt(named -> field(named.getKey(), named.getValue()))
        .toArray();
  }

  private int field(String name, Vector vector) {
    boolean isNullable = vector.isNullable();
    if (vector instanceof StructVector struct) {
      return field(name, isNullable, plain(Type.Struct_), 0, fields(struct.fields()));
    }
    if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      return keys == null
          ? field(name, isNullable, plain(Type.List), 0, field("item", list.elements()))
          : field(
              name,
              isNullable,
              plain(Type.Map),
              0,
              field(
                  "entries",
                  false,
                  plain(Type.Struct_),
                  0,
                  field("key", keys),
                  field("value", list.elements())));
    }
    ScalarType type = ((ScalarVector) vector).type();
    return field(
        name, isNullable, typeOf(type), type.kind() == Kind.UUID ? extension("arrow.uuid") : 0);
  }

  private int field(
      String name, boolean isNullable, ArrowType type, int metadata, int... children) {
    return Field.createField(
        flat,
        flat.createString(name),
        isNullable,
        type.member(),
        type.settings(),
        0,
        Field.createChildrenVector(flat, children),
        metadata);
  }

  private ArrowType typeOf(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> plain(Type.Bool);
      case INT -> new ArrowType(Type.Int, Int.createInt(flat, Integer.SIZE, true));
      case LONG -> new ArrowType(Type.Int, Int.createInt(flat, Long.SIZE, true));
      case FLOAT ->
          new ArrowType(
              Type.FloatingPoint, FloatingPoint.createFloatingPoint(flat, Precision.SINGLE));
      case DOUBLE ->
          new ArrowType(
              Type.FloatingPoint, FloatingPoint.createFloatingPoint(flat, Precision.DOUBLE));
      case DECIMAL ->
          new ArrowType(
              Type.Decimal,
              Decimal.createDecimal(flat, type.precision(), type.scale(), Byte.SIZE * WIDE_BYTES));
      case DATE -> new ArrowType(Type.Date, Date.createDate(flat, DateUnit.DAY));
      case TIMESTAMP ->
          new ArrowType(
              Type.Timestamp,
              Timestamp.createTimestamp(flat, TimeUnit.MICROSECOND, flat.createString("UTC")));
      case DATETIME ->
          new ArrowType(Type.Timestamp, Timestamp.createTimestamp(flat, TimeUnit.MICROSECOND, 0));
      case TIME -> new ArrowType(Type.Time, Time.createTime(flat, TimeUnit.MICROSECOND, Long.SIZE));
      case STRING -> plain(Type.Utf8);
      case BYTES -> plain(Type.Binary);
      case UUID ->
          new ArrowType(
              Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(flat, WIDE_BYTES));
    };
  }

  /** A type whose settings are an empty table. */
  private ArrowType plain(byte member) {
    flat.startTable(0);
    return new ArrowType(member, flat.endTable());
  }

  private int extension(String name) {
    return Field.createCustomMetadataVector(
        flat, new int[] {pair("ARROW:extension:name", name), pair("ARROW:extension:metadata", "")});
  }

  private int pair(String key, String value) {
    return KeyValue.createKeyValue(flat, flat.createString(key), flat.createString(value));
  }
}
