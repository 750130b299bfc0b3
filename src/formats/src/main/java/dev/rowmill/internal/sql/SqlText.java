package dev.rowmill.internal.sql;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.ScalarType;
import java.util.Collection;
import java.util.UUID;
import java.util.stream.Collectors;

/** Names and types as PostgreSQL spells them. */
final class SqlText {
  static final int MAX_NAME_BYTES = 63;

  private SqlText() {}

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quote(Collection<String> names) {
    return names.stream().map(SqlText::quote).collect(Collectors.joining(", ", "(", ")"));
  }

  /** A table's columns with their types, in brackets. */
  static String columns(TableSlice table) {
    return table.columns().entrySet().stream()
        .map(column -> "  " + quote(column.getKey()) + " " + type(column.getValue()))
        .collect(Collectors.joining(",\n", "(\n", "\n)"));
  }

  private static String type(Vector vector) {
    if (!(vector instanceof ScalarVector scalars)) {
      return "jsonb";
    }
    ScalarType type = scalars.type();
    return switch (type.kind()) {
      case BOOLEAN, DATE, TIME, UUID -> type.kind().word();
      case INT -> "integer";
      case LONG -> "bigint";
      case FLOAT -> "real";
      case DOUBLE -> "double precision";
      case DECIMAL -> "numeric(" + type.precision() + ", " + type.scale() + ")";
      case TIMESTAMP -> "timestamptz";
      case DATETIME -> "timestamp";
      case STRING -> "text";
      case BYTES -> "bytea";
    };
  }
}
