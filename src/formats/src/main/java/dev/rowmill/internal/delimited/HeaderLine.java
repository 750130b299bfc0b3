package dev.rowmill.internal.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.input.InputRows;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.spec.BadRequestException;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The names at the top of delimited text. Those of an input's fields are its own header. */
final class HeaderLine {
  private HeaderLine() {}

  /** Refuses a new column that an input's header names already. */
  static void check(TableSlice table, String separator) {
    for (IndexedLines lines : table.table().lines()) {
      for (String name : InputRows.namesOf(lines.header(), separator)) {
        if (table.columns().containsKey(name) && table.column(name).lines().isEmpty()) {
          throw new BadRequestException(
              "the input has a column "
                  + Literals.quote(name)
                  + " already; give the new one another name, in a spec");
        }
      }
    }
  }

  static byte[] of(TableSlice table, String separator, UnaryOperator<CellWriter> quoting) {
    // An input's header has a character for each byte, so all else is spelled so too.
    UnaryOperator<String> bytes = text -> new String(text.getBytes(UTF_8), ISO_8859_1);
    return table.table().columns().values().stream()
        .map(column ->
            column
                .lines()
                .map(IndexedLines::header)
                .orElseGet(() ->
                    bytes.apply(
                        quoting
                            .apply(new ConstantWriter(RowNumber.NODE.shape(), column.name()))
                            .firstText())))
        .collect(Collectors.joining(bytes.apply(separator), "", "\n"))
        .getBytes(ISO_8859_1);
  }
}
