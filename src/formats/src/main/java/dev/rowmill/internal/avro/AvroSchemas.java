package dev.rowmill.internal.avro;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The Avro schema of a table. */
public final class AvroSchemas {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private AvroSchemas() {}

  /** Refuses a column that Avro cannot hold. A record's name is no data, and is made to fit. */
  public static Schema of(TableSlice table) {
    return record("rowmill", table.name().replaceAll("\\W", "_") + "_record", table.columns());
  }

  private static Schema record(String namespace, String name, Map<String, Vector> columns) {
    String valid = NAME.matcher(name).matches() ? name : "_" + name;
    List<Schema.Field> fields = new ArrayList<>();
    columns.forEach((column, vector) -> {
      if (!NAME.matcher(column).matches()) {
        throw new BadRequestException(
            "Avro cannot hold the column name "
                + Literals.quote(column)
                + ": it takes only ASCII letters, digits and _, and no digit first");
      }
      fields.add(
          new Schema.Field(
              column,
              type(namespace + "." + valid, column, vector),
              null,
              vector.isNullable() ? JsonProperties.NULL_VALUE : null));
    });
    return Schema.createRecord(valid, null, namespace, false, fields);
  }

  private static Schema type(String namespace, String column, Vector vector) {
    Schema type;
    if (vector instanceof StructVector struct) {
      type = record(namespace, column + "_record", struct.fields());
    } else if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      if (keys instanceof ScalarVector scalars && scalars.type().kind() != Kind.STRING) {
        throw new BadRequestException(
            "Avro's maps have strings as keys, but " + column + " has the type " + scalars.type());
      }
      Schema elements = type(namespace, column, list.elements());
      type = keys == null ? Schema.createArray(elements) : Schema.createMap(elements);
    } else {
      type = type(((ScalarVector) vector).type());
    }
    return vector.isNullable() ? Schema.createUnion(Schema.create(Schema.Type.NULL), type) : type;
  }

  private static Schema type(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, BYTES ->
          Schema.create(Schema.Type.valueOf(type.kind().name()));
      case DECIMAL ->
          LogicalTypes.decimal(type.precision(), type.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case DATETIME ->
          LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case UUID -> LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
    };
  }
}
