package dev.rowmill.report;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.join.PreviewGenerator;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.JsonCells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A few rows of a table as plain text, with nested values as JSON.
 *
 * @param cells row by row; empty for a null
 */
public record SampleRows(Map<String, Vector> columns, List<List<Optional<String>>> cells) {
  public static final int DEFAULT_ROWS = 10;

  private static final int MOST_SEARCHED = 1_000_000;

  /** No value is shown so, since a string that could be taken for it is put in quotes. */
  private static final String NULL = "NULL";

  /** The first few rows of a slice. Where most are left out, it looks among the first million. */
  public static SampleRows first(TableSlice slice, int count) throws IOException {
    for (long rows = count; ; rows *= 10) {
      SampleRows found = of(slice.withRows(slice.rows().take(slice.rows().from(), rows)), count);
      if (found.cells.size() == count || rows >= Math.min(MOST_SEARCHED, slice.rows().count())) {
        return found;
      }
    }
  }

  /** Up to that many rows of a slice. */
  public static SampleRows of(TableSlice slice, int most) throws IOException {
    try (TableGenerator table = PreviewGenerator.of(slice)) {
      Batch batch = table.newBatch();
      List<CellWriter> writers = batch.vectors().stream().map(JsonCells::textOrJson).toList();
      List<List<Optional<String>>> cells = new ArrayList<>();
      long[] row = new long[1];
      RowFilter filter = table.newFilter().orElse(null);
      for (long next = slice.rows().from();
          next < slice.rows().to() && cells.size() < most;
          next++) {
        row[0] = next;
        if (filter != null && filter.keep(row, 1) == 0) {
          continue;
        }
        batch.fill(row, 1);
        cells.add(
            writers.stream()
                .map(writer ->
                    writer.cells().present()[0] == 0
                        ? Optional.<String>empty()
                        : Optional.of(writer.firstText()))
                .toList());
      }
      return new SampleRows(slice.columns(), cells);
    }
  }

  /** As a spec would say it, with a question mark where there can be nulls. */
  static String typeOf(Vector vector) {
    String type;
    if (vector instanceof StructVector struct) {
      type =
          struct.fields().entrySet().stream()
              .map(field -> field.getKey() + ": " + typeOf(field.getValue()))
              .collect(Collectors.joining(", ", "struct<", ">"));
    } else if (vector instanceof ListVector list) {
      Vector keys = list.keys();
      type =
          (keys == null ? "array<" : "map<" + typeOf(keys) + ", ") + typeOf(list.elements()) + ">";
    } else {
      type = ((ScalarVector) vector).type().toString();
    }
    return type + (vector.isNullable() ? "?" : "");
  }

  static boolean isNumber(Vector vector) {
    return vector instanceof ScalarVector scalars && scalars.type().kind().isNumber();
  }

  static String shown(String value) {
    return value.isEmpty()
            || value.equals(NULL)
            || value.startsWith("\"")
            || !value.equals(value.strip())
        ? '"' + value + '"'
        : value;
  }

  public TextTable asText() {
    TextTable table = new TextTable(columns.values().stream().map(SampleRows::isNumber).toList());
    table
        .heading(List.copyOf(columns.keySet()))
        .heading(columns.values().stream().map(SampleRows::typeOf).toList());
    cells.forEach(row ->
        table.row(row.stream().map(cell -> cell.map(SampleRows::shown).orElse(NULL)).toList()));
    return table;
  }
}
