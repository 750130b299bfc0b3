package dev.rowmill.report;

import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.BoundTable;
import dev.rowmill.internal.bind.Keys;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.distribution.DistributionType;
import dev.rowmill.internal.language.DistributionReader;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Parameter;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** How each column of a table is made, in words. */
public final class ColumnPlans {
  private ColumnPlans() {}

  /** {@code strategy} tells how the values of a table, of weights or not, are got and why. */
  public static TextTable of(TableSlice slice, BiFunction<MappingTable, Boolean, String> strategy) {
    BoundTable table = slice.table();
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
              grows(slice, column) ? "ever more" : size(table, column),
              describe(table, column),
              mapping.isEmpty() ? "computed: needs no table" : mapping));
    }
    return text;
  }

  static String describe(BoundTable table, BoundColumn column) {
    return (table.definition().unique().contains(column.name()) ? "in the unique list; " : "")
        + describe(column)
        + (column.definition().maxLength() == 0
            ? ""
            : ", cut at " + column.definition().maxLength())
        + share(column.definition().nullRate(), "nulls")
        + (column.definition().nullRateSql() == null
            ? ""
            : ", nulls = " + column.definition().nullRateSql());
  }

  /** Whether an endless table's rows are the column's keys. */
  private static boolean grows(TableSlice slice, BoundColumn column) {
    Keys keys = column.keys();
    Spec spec = slice.spec().spec();
    return (keys != null
            && keys.distribution().neverRepeats()
            && Timeline.isEndless(spec, slice.name()))
        || column
            .parent()
            .filter(parent -> Timeline.isEndless(spec, parent.table().name()))
            .isPresent();
  }

  private static String size(BoundTable table, BoundColumn column) {
    Keys keys = column.keys();
    if (keys == null) {
      return column.definition().values() instanceof Values.Nested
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
          .map(parent ->
              parent.column().path()
                  + ", "
                  + how
                  + share(parent.reference().unused(), "unused")
                  + share(parent.reference().orphans(), "orphans"))
          .orElse(how);
    }
    Values values = column.definition().values();
    if (values instanceof Values.Nested list) {
      return list.size().min()
          + " to "
          + list.size().max()
          + " of: "
          + describe(column.sources().get(0));
    }
    if (values instanceof Values.Cases cases) {
      return cases.cases().stream()
          .map(one ->
              one.when() != null
                  ? "when " + one.when()
                  : one.share() != null ? Quantities.percent(one.share()) : "else")
          .collect(Collectors.joining("; ", "cases: ", ""));
    }
    if (values instanceof Values.Conditional conditional) {
      return conditional.distribution() + computed(conditional.parameters());
    }
    if (values instanceof Values.Clock clock) {
      return "clock" + share(clock.lateShare(), "late");
    }
    if (values instanceof Values.Prose prose) {
      return prose.words().min() + " to " + prose.words().max() + " words";
    }
    if (values instanceof Values.Person person) {
      return person.part().word() + " of " + (person.who().isEmpty() ? "a person" : person.who());
    }
    if (values instanceof Values.Walk walk) {
      return "walk" + computed(walk.parameters());
    }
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

  private static String computed(Map<String, Parameter> parameters) {
    return new TreeMap<>(parameters)
        .entrySet().stream()
            .map(one ->
                one.getValue() instanceof Parameter.Computed own
                    ? ", " + one.getKey() + " = " + own.sql()
                    : "")
            .collect(Collectors.joining());
  }

  private static String describe(Distribution how) {
    if (how instanceof Distribution.Tree tree) {
      return "a tree with a fanout of " + Quantities.rounded(tree.fanout());
    }
    if (how instanceof Distribution.Transitions) {
      return "transitions";
    }
    if (how instanceof Distribution.Follows follows) {
      return "follows " + follows.column();
    }
    String text =
        how.draws()
            .map(drawn ->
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
