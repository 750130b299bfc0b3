package dev.rowmill.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.Encoding;
import dev.rowmill.internal.encode.RecordEncoder;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.EscapingWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A script for psql. In one transaction it creates the tables, loads them with COPY, and then adds
 * the constraints that the spec guarantees. It drops nothing, and a script that is cut short
 * commits nothing.
 */
public record SqlEncoding() implements Encoding {
  private static final int MAX_NAME_BYTES = 63;
  private static final int MAX_COLUMNS = 1600;
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  @Override
  public void check(TableSlice table) {
    Checks.range("the columns of a table in PostgreSQL", table.columns().size(), 1, MAX_COLUMNS);
    checkName(table.name());
    table
        .columns()
        .forEach((name, vector) -> {
          checkName(name);
          if (SYSTEM_COLUMNS.contains(name)) {
            throw new BadRequestException(
                "PostgreSQL keeps the column name " + name + " for itself");
          }
          checkValues(name, vector);
        });
  }

  @Override
  public byte[] prologue(List<TableSlice> tables) {
    StringBuilder script =
        new StringBuilder("\\set ON_ERROR_STOP on\nSET client_encoding = 'UTF8';\nBEGIN;\n");
    for (TableSlice table : tables) {
      script.append(
          table.columns().entrySet().stream()
              .map(column -> "  " + quote(column.getKey()) + " " + type(column.getValue()))
              .collect(
                  Collectors.joining(",\n", "\nCREATE TABLE " + nameOf(table) + " (\n", "\n);\n")));
    }
    return script.toString().getBytes(UTF_8);
  }

  @Override
  public byte[] header(TableSlice table) {
    return ("\nCOPY " + nameOf(table) + " FROM STDIN;\n").getBytes(UTF_8);
  }

  @Override
  public RecordEncoder records(TableGenerator table) {
    return new RowColumns(table, this, vector -> NullTextWriter.of(writer(vector), "\\N"))
        .joined("\t", "\n");
  }

  @Override
  public byte[] footer(TableSlice table, BlockLog blocks) {
    return "\\.\n".getBytes(UTF_8);
  }

  @Override
  public byte[] epilogue(List<TableSlice> tables) {
    StringBuilder script = new StringBuilder("\n");
    Constraints constraints = new Constraints(tables);
    for (TableSlice table : tables) {
      List<String> changes = new ArrayList<>();
      table
          .columns()
          .forEach((name, vector) -> {
            if (!vector.isNullable()) {
              changes.add("ALTER " + quote(name) + " SET NOT NULL");
            }
          });
      constraints.primaryKey(table).ifPresent(key -> changes.add("ADD PRIMARY KEY " + quote(key)));
      constraints.otherKeys(table).forEach(key -> changes.add("ADD UNIQUE " + quote(key)));
      alter(script, table, changes);
    }
    for (TableSlice table : tables) {
      alter(
          script,
          table,
          constraints.foreignKeys(table).stream()
              .map(key ->
                  "ADD FOREIGN KEY "
                      + quote(key.columns())
                      + " REFERENCES "
                      + quote(key.parent())
                      + " "
                      + quote(key.parentColumns()))
              .toList());
    }
    return script.append("COMMIT;\n").toString().getBytes(UTF_8);
  }

  private static void alter(StringBuilder script, TableSlice table, List<String> changes) {
    if (!changes.isEmpty()) {
      script
          .append("ALTER TABLE ")
          .append(nameOf(table))
          .append("\n  ")
          .append(String.join(",\n  ", changes))
          .append(";\n");
    }
  }

  /** With its backslashes doubled, no value can end the COPY. */
  private static CellWriter writer(Vector vector) {
    CellWriter text =
        vector instanceof ScalarVector values
            ? CellWriter.plain(values)
            : JsonCells.PLAIN.writer(vector);
    if (vector instanceof ScalarVector scalars && scalars.type().kind() == Kind.BYTES) {
      return JoinedWriter.between("\\\\x", text, "");
    }
    return EscapingWriter.of(
        text,
        c ->
            switch (c) {
              case '\\' -> "\\\\";
              case '\t' -> "\\t";
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              default -> String.valueOf(c);
            });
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

  private static void checkName(String name) {
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES || name.contains("\0")) {
      throw new BadRequestException(
          "PostgreSQL cannot hold the name "
              + Literals.quote(name)
              + ": it has more than "
              + MAX_NAME_BYTES
              + " bytes, or a NUL");
    }
  }

  private static void checkValues(String column, Vector vector) {
    if (vector instanceof StructVector struct) {
      struct.fields().forEach((name, field) -> checkValues(column, field));
    } else if (vector instanceof ListVector list) {
      Stream.concat(Stream.ofNullable(list.keys()), Stream.of(list.elements()))
          .forEach(part -> checkValues(column, part));
    } else if (vector instanceof TextVector text
        && text.type().kind() == Kind.STRING
        && text.profile().alphabet().mayHoldAnyOf("\0")) {
      String fault = "of column " + column + " holds a NUL, which PostgreSQL's text cannot";
      if (text.profile().own().mayHoldAnyOf("\0")) {
        throw new BadRequestException("a value " + fault);
      }
      // Datafaker has no NUL, and is slow to search.
      text.profile().sources().stream()
          .filter(source -> !source.isFaked())
          .forEach(source -> source.check(value -> value.contains("\0") ? fault : null));
    }
  }

  private static String nameOf(TableSlice table) {
    return quote(table.name());
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String quote(List<String> names) {
    return names.stream().map(SqlEncoding::quote).collect(Collectors.joining(", ", "(", ")"));
  }
}
