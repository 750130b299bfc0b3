package dev.rowmill.report;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.BoundTable;
import dev.rowmill.internal.bind.Keys;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.language.DistributionReader;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** How each column of a table is made, in words. */
public final class ColumnPlans {
  private ColumnPlans() {}

  /** {@code strategy} tells how the values of a table, of weights or not, are got and why. */
  public static TextTable of(BoundTable table, BiFunction<MappingTable, Boolean, String> strategy) {
    TextTable text =
        new TextTable(List.of(false, false, true, false, false))
            .heading(List.of("column", "type", "values", "distribution", "mapping"));
    for (BoundColumn column : table.columns().values()) {
      String mapping =
          column
              .footprint()
              .tables()
              .map(used -> strategy.apply(used, table.footprint().weights().contains(used)))
              .distinct()
              .collect(Collectors.joining("; "));
      text.row(
          List.of(
              column.name(),
              SampleRows.typeOf(column.node().shape()),
              size(table, column),
              describe(table, column),
              mapping.isEmpty() ? "computed: needs no table" : mapping));
    }
    return text;
  }

  static String describe(BoundTable table, BoundColumn column) {
    return (table.definition().unique().contains(column.name()) ? "in the unique list; " : "")
        + describe(column)
        + share(column.definition().nullRate(), "nulls");
  }

  private static String size(BoundTable table, BoundColumn column) {
    Keys keys = column.keys();
    if (keys == null) {
      return column.node().shape() instanceof ListVector
          ? size(table, column.sources().get(0))
          : "";
    }
    boolean oneToARow =
        keys.distribution().neverRepeats() || keys.space().domain() instanceof Domain.Numbered;
    return TableStats.count(
        Math.min(keys.space().used(), oneToARow ? table.definition().rows() : Long.MAX_VALUE));
  }

  private static String describe(BoundColumn column) {
    Keys keys = column.keys();
    if (keys != null) {
      String how =
          keys.generations() > 0
              ? "the row's own"
              : keys.space().domain() instanceof Domain.Numbered
                  ? "unique"
                  : describe(keys.distribution());
      return column
          .parent()
          .map(
              parent ->
                  parent.column().path()
                      + ", "
                      + how
                      + share(parent.reference().unused(), "unused")
                      + share(parent.reference().orphans(), "orphans"))
          .orElse(how);
    }
    if (column.node().shape() instanceof ListVector list) {
      return list.size().min()
          + " to "
          + list.size().max()
          + " of: "
          + describe(column.sources().get(0));
    }
    Values values = column.definition().values();
    if (values instanceof Values.After after) {
      return "after " + after.column() + ", " + describe(after.distribution());
    }
    return values instanceof Values.Template template
        ? "template " + template.text()
        : values instanceof Values.Expression expression
            ? "= " + expression.sql()
            : values instanceof Values.Fresh
                ? "random"
                : values instanceof Values.Position ? "position" : "";
  }

  private static String describe(Distribution how) {
    if (how instanceof Distribution.Follows follows) {
      return "follows " + follows.column();
    }
    String text =
        how.draws()
            .map(
                drawn ->
                    DistributionType.of(drawn)
                        .map(type -> type.describe(drawn))
                        .orElse(
                            drawn instanceof Distribution.Weighted
                                ? "weighted"
                                : "weighted by its file"))
            .orElse("");
    for (String flag : DistributionReader.flagsOf(how)) {
      text =
          text.isEmpty()
              ? flag
              : flag.equals("cover")
                  ? "cover, then " + text
                  : text + ", " + flag.replace("shuffle", "shuffled");
    }
    return text;
  }

  private static String share(double share, String ofWhat) {
    return share == 0 ? "" : ", " + Quantities.percent(share) + " " + ofWhat;
  }
}
