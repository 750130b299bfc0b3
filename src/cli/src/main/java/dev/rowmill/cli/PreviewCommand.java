package dev.rowmill.cli;

import dev.rowmill.cli.report.ChangeText;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.report.SampleRows;
import dev.rowmill.report.TextTable;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

/** Shows the first rows of each table. */
@Command(
    name = "rowmill preview",
    description =
        "Shows the first ten rows of each table, or those of --range. Takes the arguments of generate.%n")
final class PreviewCommand extends JobCommand {
  private static final int MOST_ROWS = 10_000;

  @Override
  int run() throws IOException {
    Job job = jobToDescribe(locator(), true);
    List<String> tables = new ArrayList<>();
    for (TableSlice slice : job.tables()) {
      boolean showsAll = data.time.hasClosedRowRange();
      RowRange rows =
          showsAll ? slice.rows() : slice.rows().take(slice.rows().from(), SampleRows.DEFAULT_ROWS);
      Checks.range("the rows of a preview", rows.count(), 0, MOST_ROWS);
      SampleRows sample =
          showsAll
              ? SampleRows.of(slice, MOST_ROWS)
              : SampleRows.first(slice, SampleRows.DEFAULT_ROWS);
      String which =
          !slice.table().isFiltered() || showsAll
              ? String.format(Locale.ROOT, "rows %,d:%,d", rows.from(), rows.to())
              : "the first kept rows";
      tables.add(
          TextTable.line(
                  slice.name()
                      + ": "
                      + (slice.view().last() > 0
                          ? ChangeText.rows(slice.view(), showsAll ? which : "the first rows")
                          : which + " of " + sizeOf(slice))
                      + ", seed "
                      + slice.seed(),
                  Console.lineWidth())
              + sample.asText().render(Console.lineWidth()));
    }
    console.print(String.join("\n", tables));
    return 0;
  }

  private static String sizeOf(TableSlice slice) {
    return Timeline.isEndless(slice.spec().spec(), slice.name())
        ? "an endless table"
        : String.format(Locale.ROOT, "%,d", slice.table().definition().rows());
  }
}
