package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/**
 * The Parquet schema of some columns, and its leaves. Each type has both its new annotation and its
 * old one.
 */
final class ParquetSchema {
  static final int WIDE_BYTES = 16;
  private static final int INT_DIGITS = 9;

  /**
   * A column of scalars in the file.
   *
   * @param vectors from the table's column down to this one
   */
  record Leaf(List<String> path, List<Vector> vectors, ScalarType type) {}

  private final List<SchemaElement> elements = new ArrayList<>();
  private final List<Leaf> leaves = new ArrayList<>();

  ParquetSchema(Map<String, Vector> columns) {
    elements.add(new SchemaElement("schema").setNum_children(columns.size()));
    columns.forEach((name, vector) -> add(name, vector, List.of(), List.of()));
  }

  List<SchemaElement> elements() {
    return elements;
  }

  List<Leaf> leaves() {
    return leaves;
  }

  static Type physical(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Type.BOOLEAN;
      case INT, DATE -> Type.INT32;
      case LONG, TIMESTAMP, DATETIME, TIME -> Type.INT64;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case DECIMAL ->
          type.precision() <= INT_DIGITS
              ? Type.INT32
              : type.precision() <= ScalarType.LONG_DIGITS ? Type.INT64 : Type.FIXED_LEN_BYTE_ARRAY;
      case STRING, BYTES -> Type.BYTE_ARRAY;
      case UUID -> Type.FIXED_LEN_BYTE_ARRAY;
    };
  }

  /** The bytes of a plain value, with one for a boolean; 0 for a text. */
  static int width(ScalarType type) {
    return switch (physical(type)) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> WIDE_BYTES;
      case BYTE_ARRAY -> 0;
      default -> Long.BYTES;
    };
  }

  static boolean isInteger(ScalarType type) {
    return physical(type) == Type.INT32 || physical(type) == Type.INT64;
  }

  private void add(String name, Vector vector, List<String> outerPath, List<Vector> outerVectors) {
    SchemaElement element =
        new SchemaElement(name)
            .setRepetition_type(
                vector.isNullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
    elements.add(element);
    List<String> path = with(outerPath, name);
    List<Vector> vectors = with(outerVectors, vector);
    if (vector instanceof StructVector struct) {
      element.setNum_children(struct.fields().size());
      struct.fields().forEach((field, inner) -> add(field, inner, path, vectors));
    } else if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      String repeated = keys == null ? "list" : "key_value";
      element
          .setNum_children(1)
          .setConverted_type(keys == null ? ConvertedType.LIST : ConvertedType.MAP)
          .setLogicalType(
              keys == null ? LogicalType.LIST(new ListType()) : LogicalType.MAP(new MapType()));
      elements.add(
          new SchemaElement(repeated)
              .setRepetition_type(FieldRepetitionType.REPEATED)
              .setNum_children(keys == null ? 1 : 2));
      if (keys != null) {
        add("key", keys, with(path, repeated), vectors);
      }
      add(keys == null ? "element" : "value", list.elements(), with(path, repeated), vectors);
    } else {
      ScalarType type =
          (vector instanceof DictionaryVector keys
                  ? keys.dictionary().vector()
                  : (ScalarVector) vector)
              .type();
      annotate(element.setType(physical(type)), type);
      leaves.add(new Leaf(path, vectors, type));
    }
  }

  private static void annotate(SchemaElement element, ScalarType type) {
    if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY) {
      element.setType_length(WIDE_BYTES);
    }
    switch (type.kind()) {
      case STRING ->
          element
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case DATE ->
          element
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIMESTAMP ->
          element
              .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
              .setLogicalType(
                  LogicalType.TIMESTAMP(
                      new TimestampType(true, TimeUnit.MICROS(new MicroSeconds()))));
      // The old annotations mean UTC, so these two have none.
      case DATETIME ->
          element.setLogicalType(
              LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))));
      case TIME ->
          element.setLogicalType(
              LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds()))));
      case DECIMAL ->
          element
              .setConverted_type(ConvertedType.DECIMAL)
              .setPrecision(type.precision())
              .setScale(type.scale())
              .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
      case UUID -> element.setLogicalType(LogicalType.UUID(new UUIDType()));
      default -> {}
    }
  }

  private static <T> List<T> with(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
