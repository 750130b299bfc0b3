package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.InputRows;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.Values;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The names at the top of delimited text. Those of an input's fields are its own header. */
final class HeaderLine {
  private HeaderLine() {}

  /** Refuses a new column that an input's header names already. */
  static void check(TableGenerator table, String separator) {
    String header = table.selection().table().input().map(Values.Input::header).orElse("");
    for (String name :
        header.isEmpty() ? List.<String>of() : InputRows.namesOf(header, separator)) {
      if (!name.isEmpty() && table.columns().containsKey(name)) {
        throw new BadRequestException(
            "the input has a column "
                + Literals.quote(name)
                + " already; give the new one another name, in a spec");
      }
    }
  }

  static byte[] of(TableGenerator table, String separator, UnaryOperator<CellWriter> quoting) {
    Optional<Values.Input> input = table.selection().table().input();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    input.ifPresent(rows -> line.writeBytes(rows.header().getBytes(ISO_8859_1)));
    table.columns().entrySet().stream()
        .skip(input.isPresent() ? 1 : 0)
        .forEach(
            column -> {
              String name =
                  quoting.apply(new ConstantWriter(column.getValue(), column.getKey())).firstText();
              line.writeBytes(((line.size() == 0 ? "" : separator) + name).getBytes(UTF_8));
            });
    line.write('\n');
    return line.toByteArray();
  }
}
