package dev.rowmill.internal.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.TimeFormat;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes cells as JSON values. Numbers and booleans stand bare, and all other scalars are strings
 * of their plain text.
 */
public final class JsonCells {
  public static final JsonCells PLAIN = new JsonCells("\"");

  /** For JSON inside a quoted field of CSV. */
  public static final JsonCells QUOTES_DOUBLED = new JsonCells("\"\"");

  private final String quoteMark;

  private JsonCells(String quoteMark) {
    this.quoteMark = quoteMark;
  }

  public static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  /** Whether values of this kind stand without quotes. */
  public static boolean isBare(Kind kind) {
    return kind.isNumber() || kind == Kind.BOOLEAN;
  }

  /** A scalar's text, and JSON for any other cell. */
  public static CellWriter textOrJson(Vector vector) {
    return vector instanceof ScalarVector scalars
        ? CellWriter.formatted(scalars)
        : PLAIN.writer(vector);
  }

  /** The writer of cells that are not null. */
  public CellWriter writer(Vector vector) {
    if (vector instanceof ScalarVector scalars) {
      TimeFormat format = scalars.format();
      return isBare(scalars.type().kind()) || (format != null && format.isNumber())
          ? CellWriter.formatted(scalars)
          : string(scalars);
    }
    if (vector instanceof StructVector struct) {
      List<CellWriter> pieces = new ArrayList<>();
      struct
          .fields()
          .forEach((name, field) -> {
            pieces.add(
                new ConstantWriter(
                    struct,
                    (pieces.isEmpty() ? "{" : ",") + quote(name).replace("\"", quoteMark) + ":"));
            pieces.add(orNull(field));
          });
      pieces.add(new ConstantWriter(struct, "}"));
      return new JoinedWriter(struct, pieces);
    }
    ListVector list = (ListVector) vector;
    CellWriter elements = orNull(list.elements());
    if (list.form() == ListVector.Form.LETTERED_MAP) {
      return JoinedWriter.between(
          "{",
          new ListWriter(
              list,
              elements,
              at ->
                  (at == 0 ? "" : ",") + quoteMark + Values.LetteredMap.key(at) + quoteMark + ":"),
          "}");
    }
    Vector keys = list.keys();
    CellWriter entries =
        keys == null
            ? elements
            : new JoinedWriter(
                keys,
                List.of(string((ScalarVector) keys), new ConstantWriter(keys, ":"), elements));
    return JoinedWriter.between(
        keys == null ? "[" : "{",
        new ListWriter(list, entries, at -> at == 0 ? "" : ","),
        keys == null ? "]" : "}");
  }

  public CellWriter orNull(Vector vector) {
    return NullTextWriter.of(writer(vector), "null");
  }

  private CellWriter string(ScalarVector vector) {
    return JoinedWriter.between(
        quoteMark, EscapingWriter.of(CellWriter.formatted(vector), this::escape), quoteMark);
  }

  private String escape(char ascii) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(String.valueOf(ascii)))
        .replace("\"", quoteMark);
  }
}
