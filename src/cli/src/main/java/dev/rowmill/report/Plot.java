package dev.rowmill.report;

import dev.rowmill.internal.stats.ColumnStats;
import dev.rowmill.internal.stats.ExpectedShares;
import dev.rowmill.internal.stats.Summary;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A column's counted rows as bars, with the intended ones as a line: a histogram, or frequency by
 * rank.
 */
final class Plot {
  private static final int WIDTH = 300;
  private static final int HEIGHT = 90;

  private Plot() {}

  static Markup of(TableStats table, ColumnStats column, Summary summary) {
    Optional<ExpectedShares> intended = ExpectedShares.of(column.column());
    double present = (double) (table.rows() - summary.nulls());
    if (column.bins().count() > 0
        && !intended.map(ExpectedShares::isByRank).orElse(column.reference() != null)) {
      double[] meant = intended.map(shares -> shares.sharesOf(column.bins())).orElse(new double[0]);
      return draw(
          summary.histogram().stream().mapToDouble(rows -> rows).toArray(),
          Arrays.stream(meant).map(share -> share * present).toArray(),
          "rows",
          column.text(summary.ends().get(0)),
          column.text(summary.ends().get(1)));
    }
    double[] counted = summary.greatestCounts().stream().mapToDouble(rows -> rows).toArray();
    // Where most keys get no row, the intended count of one says nothing of those that do.
    double[] meant =
        Arrays.stream(
                intended.map(shares -> shares.sharesByRank(counted.length)).orElse(new double[0]))
            .map(share -> share * present)
            .filter(rows -> rows >= 1)
            .toArray();
    return counted.length == 0
        ? new Markup("")
        : draw(counted, meant, "rows by rank", "1", Integer.toString(counted.length));
  }

  private static Markup draw(
      double[] counted, double[] meant, String what, String first, String last) {
    double top = DoubleStream.concat(Arrays.stream(counted), Arrays.stream(meant)).max().orElse(1);
    double step = (double) WIDTH / counted.length;
    DoubleUnaryOperator y = rows -> 14 + HEIGHT * (1 - rows / top);
    Markup bars =
        Markup.join(
            IntStream.range(0, counted.length)
                .mapToObj(i ->
                    Markup.of(
                        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>",
                        i * step,
                        y.applyAsDouble(counted[i]),
                        step * 0.9,
                        HEIGHT * counted[i] / top)));
    Markup line =
        Markup.join(
            IntStream.range(0, meant.length)
                .mapToObj(i ->
                    Markup.of(
                        "%.1f,%.1f %.1f,%.1f ",
                        i * step,
                        y.applyAsDouble(meant[i]),
                        (i + 0.9) * step,
                        y.applyAsDouble(meant[i]))));
    return Markup.of(
        "<svg class=\"plot\" role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %d %d\">%s<polyline points=\"%s\"/><text y=\"10\">%s, up to %,.0f</text><text y=\"%d\">%s</text><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text></svg>",
        what,
        WIDTH,
        HEIGHT + 30,
        bars,
        line,
        what,
        top,
        HEIGHT + 27,
        Markup.shortened(first, 22),
        WIDTH,
        HEIGHT + 27,
        Markup.shortened(last, 22));
  }
}
