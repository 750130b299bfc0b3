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
import dev.rowmill.internal.text.ListWriter;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A script for psql. In one transaction it loads the rows with COPY, between the statements of a
 * {@link Script}. One that is cut short commits nothing.
 *
 * @param isDataOnly whether the tables exist, as somebody else has declared them
 */
public record SqlEncoding(boolean isDataOnly) implements Encoding {

  private static final int MAX_COLUMNS = 1600;
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  @Override
  public void check(TableSlice table) {
    Checks.range("the columns of a table in PostgreSQL", table.columns().size(), 1, MAX_COLUMNS);
    (isDataOnly ? SqlText.partsOf(table.name()) : List.of(table.name()))
        .forEach(SqlEncoding::checkName);
    scriptOf(table).check(table);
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
    PageLimit.check(table);
  }

  @Override
  public byte[] prologue(List<TableSlice> tables) {
    return ("\\set ON_ERROR_STOP on\nSET client_encoding = 'UTF8';\nBEGIN;\n"
            + scriptOf(tables.get(0)).before(tables))
        .getBytes(UTF_8);
  }

  @Override
  public byte[] header(TableSlice table) {
    return ("\nCOPY " + scriptOf(table).target(table) + " FROM STDIN;\n").getBytes(UTF_8);
  }

  @Override
  public RecordEncoder records(TableGenerator table) {
    return new RowColumns(table, this, vector -> NullTextWriter.of(escaped(text(vector)), "\\N"))
        .joined("\t", "\n");
  }

  @Override
  public byte[] footer(TableSlice table, BlockLog blocks) {
    return "\\.\n".getBytes(UTF_8);
  }

  @Override
  public int rankOf(TableSlice table) {
    return scriptOf(table).rankOf(table);
  }

  @Override
  public byte[] epilogue(List<TableSlice> tables) {
    return ("\n" + scriptOf(tables.get(0)).after(tables) + "COMMIT;\n").getBytes(UTF_8);
  }

  private Script scriptOf(TableSlice table) {
    return table.view().isChanges()
        ? new ChangeScript(isDataOnly)
        : isDataOnly ? new FillScript() : new CreateScript();
  }

  /**
   * A table that exists is taken to have arrays where the spec has them of scalars. All else that
   * is nested is JSON.
   */
  private CellWriter text(Vector vector) {
    if (isDataOnly
        && vector instanceof ListVector list
        && list.form() == ListVector.Form.LIST
        && list.elements() instanceof ScalarVector) {
      CellWriter element =
          EscapingWriter.of(text(list.elements()), c -> (c == '\\' || c == '"' ? "\\" : "") + c);
      return JoinedWriter.between(
          "{",
          new ListWriter(
              list,
              NullTextWriter.of(JoinedWriter.between("\"", element, "\""), "NULL"),
              at -> at == 0 ? "" : ","),
          "}");
    }
    return !(vector instanceof ScalarVector scalars)
        ? JsonCells.PLAIN.writer(vector)
        : scalars.type().kind() == Kind.BYTES
            ? JoinedWriter.between("\\x", CellWriter.plain(scalars), "")
            : CellWriter.plain(scalars);
  }

  /** With its backslashes doubled, no value can end the COPY. */
  private static CellWriter escaped(CellWriter text) {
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

  private static void checkName(String name) {
    if (name.getBytes(UTF_8).length > SqlText.MAX_NAME_BYTES || name.contains("\0")) {
      throw new BadRequestException(
          "PostgreSQL cannot hold the name "
              + Literals.quote(name)
              + ": it has more than "
              + SqlText.MAX_NAME_BYTES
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
}
