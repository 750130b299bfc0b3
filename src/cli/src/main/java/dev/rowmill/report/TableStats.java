package dev.rowmill.report;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.stats.ColumnStats;
import java.util.List;
import java.util.Locale;

/** A table's rows, and the statistics of its columns of scalars. */
public record TableStats(TableSlice slice, long rows, List<ColumnStats> columns) {

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  String title() {
    return slice.name() + ": " + count(rows) + " rows";
  }
}
