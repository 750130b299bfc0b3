package dev.rowmill.cli;

import dev.rowmill.report.SampleRows;
import dev.rowmill.report.TextTable;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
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
    Request request = request(new Locator(hadoop, beamIfNamed()));
    List<String> tables = new ArrayList<>();
    for (Selection selection : request.selections()) {
      RowRange rows =
          data.hasRange() ? selection.rows() : selection.rows().take(0, SampleRows.DEFAULT_ROWS);
      BadRequestException.checkRange("the rows of a preview", rows.count(), 0, MOST_ROWS);
      tables.add(
          TextTable.line(
                  String.format(
                      Locale.ROOT,
                      "%s: rows %,d:%,d of %,d, seed %d",
                      selection.tableName(),
                      rows.from(),
                      rows.to(),
                      selection.table().rows(),
                      request.seed()),
                  lineWidth())
              + SampleRows.of(selection.withRows(rows)).asText().render(lineWidth()));
    }
    print(String.join("\n", tables));
    return 0;
  }
}
