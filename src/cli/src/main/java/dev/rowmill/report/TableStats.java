package dev.rowmill.report;

import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.spec.Selection;
import java.util.List;
import java.util.Locale;

/** A table's rows, and the statistics of its columns of scalars. */
public record TableStats(Selection selection, List<ColumnStats> columns) {

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  String title() {
    return selection.tableName() + ": " + count(selection.rows().count()) + " rows";
  }
}
