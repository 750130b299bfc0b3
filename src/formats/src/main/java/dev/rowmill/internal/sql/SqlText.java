package dev.rowmill.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.ScalarType;
import java.util.Collection;
import java.util.List;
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
    return "(" + list(names) + ")";
  }

  /** A table's schema, if its name has one before a dot, and the name itself. */
  static List<String> partsOf(String table) {
    return List.of(table.split("\\.", 2));
  }

  static String qualified(String table) {
    return partsOf(table).stream().map(SqlText::quote).collect(Collectors.joining("."));
  }

  /** The temporary table in which a table's rows wait. */
  static String stageOf(TableSlice table) {
    String name = "_rowmill " + table.name();
    return quote(
        name.getBytes(UTF_8).length <= MAX_NAME_BYTES
            ? name
            : "_rowmill " + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)));
  }

  /** Creates that table, with some columns of a query on the real one, and so with their types. */
  static String createStage(TableSlice table, String columns, String real) {
    return "\nCREATE TEMPORARY TABLE "
        + stageOf(table)
        + " ON COMMIT DROP AS SELECT "
        + columns
        + " FROM "
        + real
        + " WITH NO DATA;\n";
  }

  static String list(Collection<String> names) {
    return names.stream().map(SqlText::quote).collect(Collectors.joining(", "));
  }

  /** A statement that runs this PL/pgSQL, in quotes that no name inside it can end. */
  static String block(String body) {
    String mark = "$rowmill$";
    while (body.contains(mark)) {
      mark = "$_" + mark.substring(1);
    }
    return "DO " + mark + "\n" + body + mark + ";\n";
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
