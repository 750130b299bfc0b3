package dev.rowmill.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.internal.stats.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Statistics as one page of HTML, which loads nothing and runs no script. */
public final class StatsPage {
  private static final int SAMPLE_ROWS = 5;
  private static final int LONGEST_VALUE = 60;

  private StatsPage() {}

  public static String of(List<TableStats> tables) throws IOException {
    List<Markup> sections = new ArrayList<>();
    for (TableStats table : tables) {

      sections.add(
          Markup.of(
              "<h2>%s</h2><div class=\"wide\">%s</div><div class=\"cards\">%s</div>",
              table.title(),
              sample(SampleRows.first(table.slice(), SAMPLE_ROWS)),
              Markup.join(table.columns().stream().map(column -> card(table, column)))));
    }
    try (InputStream style = requireNonNull(StatsPage.class.getResourceAsStream("page.css"))) {
      return Markup.of(
              """
              <!DOCTYPE html>
              <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
              <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
              <title>Rowmill statistics</title><style>%s</style></head><body>
              <h1>Rowmill statistics</h1><p>Seed %d. Every figure is exact. Bars are counted, and lines are what the distribution intends.</p>
              <div class="wide">%s</div>%s</body></html>
              """,
              new Markup(new String(style.readAllBytes(), UTF_8)),
              tables.get(0).slice().seed(),
              Diagram.of(tables.stream().map(TableStats::slice).toList()),
              Markup.join(sections.stream()))
          .text();
    }
  }

  private static Markup sample(SampleRows rows) {
    Markup names =
        Markup.join(
            rows.columns().entrySet().stream()
                .map(column ->
                    Markup.of(
                        "<th>%s<small>%s</small></th>",
                        column.getKey(), SampleRows.typeOf(column.getValue()))));
    Markup cells =
        Markup.join(
            rows.cells().stream()
                .map(row ->
                    Markup.of(
                        "<tr>%s</tr>",
                        Markup.join(
                            row.stream()
                                .map(cell ->
                                    cell.map(text -> Markup.of("<td>%s</td>", value(text)))
                                        .orElse(new Markup("<td><i>null</i></td>")))))));
    return Markup.of("<table><tr>%s</tr>%s</table>", names, cells);
  }

  private static Markup card(TableStats table, ColumnStats column) {
    Summary summary = column.summary();
    Map<String, String> figures = new LinkedHashMap<>();
    Markup plot = new Markup("");
    Markup frequent = plot;
    if (summary != null) {
      figures.put("nulls", TableStats.count(summary.nulls()));
      for (int end = 0; end < summary.ends().size(); end++) {
        figures.put(end == 0 ? "min" : "max", value(column.text(summary.ends().get(end))));
      }
    }
    if (summary != null && column.leftOut().isEmpty()) {
      figures.put("distinct", TableStats.count(summary.distinct()));
      if (column.reference() != null) {
        figures.put("joined rows", TableStats.count(summary.joined()));
        figures.put("orphans", TableStats.count(summary.orphans()));
        figures.put("childless parents", TableStats.count(summary.childless()));
        figures.put("largest fan-out", TableStats.count(summary.fanOut()));
      }
      plot = Plot.of(table, column, summary);
      frequent =
          Markup.of(
              "<details><summary>Most frequent</summary><dl>%s</dl></details>",
              Markup.join(
                  summary.frequent().stream()
                      .map(one ->
                          pair(value(column.text(one.value())), TableStats.count(one.count())))));
    }
    column.leftOut().ifPresent(why -> figures.put("left out", why));
    return Markup.of(
        "<section><h3>%s<small>%s; %s</small></h3>%s<dl>%s</dl>%s</section>",
        column.name(),
        SampleRows.typeOf(column.shape()),
        ColumnPlans.describe(table.slice().table(), column.column()),
        plot,
        Markup.join(
            figures.entrySet().stream().map(figure -> pair(figure.getKey(), figure.getValue()))),
        frequent);
  }

  private static Markup pair(String name, String value) {
    return Markup.of("<dt>%s</dt><dd>%s</dd>", name, value);
  }

  private static String value(String text) {
    return Markup.shortened(SampleRows.shown(text), LONGEST_VALUE);
  }
}
