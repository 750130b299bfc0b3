package dev.rowmill.format;

import dev.rowmill.internal.encode.JsonCells;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.encode.RowEncoder;
import dev.rowmill.internal.generate.TableGenerator;

/** A JSON object to a line. A null is written, so that every line has every column. */
public record JsonLines() implements Text {
  @Override
  public String extension() {
    return ".jsonl";
  }

  @Override
  public void check(TableGenerator table) {
    Delimited.refuseInput(table);
  }

  @Override
  public RowEncoder encoder(TableGenerator table) {
    return new RowColumns(table, JsonCells.PLAIN::orNull)
        .labelled((name, first) -> (first ? "{" : ",") + JsonCells.quote(name) + ":", "}\n");
  }
}
