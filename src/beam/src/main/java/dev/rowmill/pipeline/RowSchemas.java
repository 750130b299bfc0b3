package dev.rowmill.pipeline;

import dev.rowmill.spec.Column;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;

/** The Beam schema of a table. */
public final class RowSchemas {
  private RowSchemas() {}

  public static Schema of(Table table) {
    Schema.Builder schema = Schema.builder();
    for (Column column : table.columns()) {
      schema.addField(column.name(), type(column.values()).withNullable(column.nullRate() > 0));
    }
    return schema.build();
  }

  private static FieldType type(Values values) {
    if (values instanceof Values.Nested nested) {
      FieldType element = type(nested.element());
      return nested instanceof Values.LetteredMap
          ? FieldType.map(FieldType.STRING, element)
          : FieldType.array(element);
    }
    return switch (((Values.Scalar) values).type()) {
      case INT -> FieldType.INT32;
      case LONG -> FieldType.INT64;
      case FLOAT -> FieldType.FLOAT;
      case DOUBLE -> FieldType.DOUBLE;
      case STRING -> FieldType.STRING;
    };
  }
}
