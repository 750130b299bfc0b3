package dev.rowmill.internal.pipeline;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.ScalarType;
import java.util.Map;
import java.util.UUID;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;

/** The Beam schema of a table. */
public final class RowSchemas {
  private RowSchemas() {}

  public static Schema of(TableSlice slice) {
    return of(slice.columns());
  }

  private static Schema of(Map<String, Vector> columns) {
    Schema.Builder schema = Schema.builder();
    columns.forEach((name, vector) -> schema.addField(name, type(vector)));
    return schema.build();
  }

  private static FieldType type(Vector vector) {
    FieldType type;
    if (vector instanceof StructVector struct) {
      type = FieldType.row(of(struct.fields()));
    } else if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      type =
          keys == null
              ? FieldType.array(type(list.elements()))
              : FieldType.map(type(keys), type(list.elements()));
    } else {
      type = type(((ScalarVector) vector).type());
    }
    return type.withNullable(vector.isNullable());
  }

  private static FieldType type(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> FieldType.BOOLEAN;
      case INT -> FieldType.INT32;
      case LONG -> FieldType.INT64;
      case FLOAT -> FieldType.FLOAT;
      case DOUBLE -> FieldType.DOUBLE;
      case DECIMAL -> FieldType.DECIMAL;
      case DATE -> FieldType.logicalType(SqlTypes.DATE);
      case TIMESTAMP -> FieldType.logicalType(SqlTypes.TIMESTAMP);
      case DATETIME -> FieldType.logicalType(SqlTypes.DATETIME);
      case TIME -> FieldType.logicalType(SqlTypes.TIME);
      case STRING -> FieldType.STRING;
      case BYTES -> FieldType.BYTES;
      case UUID -> FieldType.logicalType(SqlTypes.UUID);
    };
  }
}
