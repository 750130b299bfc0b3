package dev.rowmill.internal.encode;

import dev.rowmill.format.JsonLines;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.text.JsonCells;

/** The records of {@link JsonLines}. */
public record JsonEncoding() implements Encoding {
  @Override
  public RecordEncoder records(TableGenerator table) {
    return new RowColumns(table, this, JsonCells.PLAIN::orNull)
        .labelled((name, first) -> (first ? "{" : ",") + JsonCells.quote(name) + ":", "}\n");
  }
}
