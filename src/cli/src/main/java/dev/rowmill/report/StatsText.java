package dev.rowmill.report;

import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.internal.stats.Summary;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Statistics for people. */
public final class StatsText {
  private StatsText() {}

  public static String of(List<TableStats> tables, int width) {
    return tables.stream().map(table -> of(table, width)).collect(Collectors.joining("\n"))
        + "\nseed "
        + tables.get(0).slice().seed()
        + "\n";
  }

  private static String of(TableStats table, int width) {
    TextTable columns =
        new TextTable(List.of(false, false, true, true, false, false))
            .heading(List.of("column", "type", "nulls", "distinct", "min", "max"));
    TextTable frequent =
        new TextTable(List.of(false, false)).heading(List.of("column", "most frequent (rows)"));
    TextTable references =
        new TextTable(List.of(false, false, true, true, true, true))
            .heading(
                List.of(
                    "column",
                    "references",
                    "joined rows",
                    "orphans",
                    "childless parents",
                    "largest fan-out"));
    StringBuilder notes = new StringBuilder();
    boolean hasReferences = false;
    for (ColumnStats column : table.columns()) {
      column
          .leftOut()
          .ifPresent(why ->
              notes.append(
                  TextTable.line(
                      "Figures of " + column.name() + " are left out: " + why + ".",
                      Integer.MAX_VALUE)));
      Summary summary = column.summary();
      if (summary == null) {
        continue;
      }
      boolean whole = column.leftOut().isEmpty();
      List<String> ends =
          summary.ends().isEmpty()
              ? List.of("", "")
              : summary.ends().stream().map(column::text).map(SampleRows::shown).toList();
      columns.row(
          List.of(
              column.name(),
              SampleRows.typeOf(column.shape()),
              TableStats.count(summary.nulls()),
              whole ? TableStats.count(summary.distinct()) : "",
              ends.get(0),
              ends.get(1)));
      if (whole) {
        frequent.row(
            List.of(
                column.name(),
                summary.frequent().stream()
                    .map(one ->
                        SampleRows.shown(column.text(one.value()))
                            + " ("
                            + TableStats.count(one.count())
                            + ")")
                    .collect(Collectors.joining(", "))));
      }
      Values.Reference parent = column.reference();
      if (whole && parent != null) {
        hasReferences = true;
        references.row(
            Stream.concat(
                    Stream.of(column.name(), parent.table() + "." + parent.column()),
                    Stream.of(
                            summary.joined(),
                            summary.orphans(),
                            summary.childless(),
                            summary.fanOut())
                        .map(TableStats::count))
                .toList());
      }
    }
    return TextTable.line(table.title(), width)
        + columns.render(width)
        + "\n"
        + frequent.render(width)
        + (hasReferences ? "\n" + references.render(width) : "")
        + notes;
  }
}
