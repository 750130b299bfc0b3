package dev.rowmill.report;

import dev.rowmill.internal.generate.Guarantees;
import dev.rowmill.internal.generate.KeySpace;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.generate.TableUses;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How each column of a table is made, in words. */
public final class ColumnPlans {
  private ColumnPlans() {}

  /** {@code strategy} tells how the values of a table, of weights or not, are got and why. */
  public static TextTable of(
      Selection selection, BiFunction<MappingTable, Boolean, String> strategy) {
    TableGenerator table = new TableGenerator(selection);
    TextTable text =
        new TextTable(List.of(false, false, true, false, false))
            .heading(List.of("column", "type", "values", "distribution", "mapping"));
    table
        .columns()
        .forEach(
            (name, vector) -> {
              Column column = table.column(name);
              TableUses uses = table.usesOf(name);
              String mapping =
                  Stream.concat(uses.lookupsPerRow().keySet().stream(), uses.weights().stream())
                      .map(used -> strategy.apply(used, table.uses().weights().contains(used)))
                      .distinct()
                      .collect(Collectors.joining("; "));
              text.row(
                  List.of(
                      SampleRows.nameOf(name),
                      SampleRows.typeOf(vector),
                      size(selection, column.values()),
                      describe(selection, column),
                      mapping.isEmpty() ? "computed: needs no table" : mapping));
            });
    return text;
  }

  static String describe(Selection table, Column column) {
    String nulls = column.nullRate() == 0 ? "" : ", " + percent(column.nullRate()) + " nulls";
    return (table.table().unique().contains(column.name()) ? "in the unique list; " : "")
        + describe(table, column.values())
        + nulls;
  }

  private static String size(Selection table, Values values) {
    if (values instanceof Values.Nested nested) {
      return size(table, nested.element().values());
    }
    if (!(values instanceof Values.Chosen chosen)) {
      return "";
    }
    long keys = KeySpace.of(table.spec(), table.table(), chosen).used();
    return TableStats.count(
        chosen.distribution().neverRepeats()
                || (chosen instanceof Values.Keyed keyed
                    && keyed.domain() instanceof Domain.Numbered)
            ? Math.min(keys, table.table().rows())
            : keys);
  }

  private static String describe(Selection table, Values values) {
    if (values instanceof Values.Reference reference) {

      return reference.table()
          + "."
          + reference.column()
          + ", "
          + (Guarantees.isOwnAncestor(table.spec(), table.table(), values)
              ? "the row's own"
              : describe(reference.distribution()))
          + (reference.unused() == 0 ? "" : ", " + percent(reference.unused()) + " unused")
          + (reference.orphans() == 0 ? "" : ", " + percent(reference.orphans()) + " orphans");
    }
    if (values instanceof Values.Keyed keyed) {
      return keyed.domain() instanceof Domain.Numbered ? "unique" : describe(keyed.distribution());
    }
    if (values instanceof Values.Nested nested) {
      return nested.size().min()
          + " to "
          + nested.size().max()
          + " of: "
          + describe(table, nested.element().values());
    }
    if (values instanceof Values.After after) {
      return "after " + after.column() + ", " + describe(after.distribution());
    }
    if (values instanceof Values.Template template) {
      return "template " + template.text();
    }
    return values instanceof Values.Expression expression
        ? "= " + expression.sql()
        : values instanceof Values.Fresh
            ? "random"
            : values instanceof Values.Position ? "position" : "";
  }

  private static String describe(Distribution how) {
    if (how instanceof Distribution.Shuffled shuffled) {
      return describe(shuffled.drawn()) + ", shuffled";
    }
    if (how instanceof Distribution.Sorted sorted) {
      return describe(sorted.drawn()) + ", sorted";
    }
    if (how instanceof Distribution.Clustered clustered) {
      return describe(clustered.drawn()) + ", clustered";
    }
    if (how.isUniform() || how.isSequence()) {
      return how.isUniform() ? "uniform" : "sequence";
    }
    if (how instanceof Distribution.Covering covering) {
      return "cover, then " + describe(covering.rest());
    }
    if (how instanceof Distribution.Follows follows) {
      return "follows " + follows.column();
    }
    if (how instanceof Distribution.Hotspot hotspot) {
      return hotspot.keys() + " hot keys with " + percent(hotspot.share());
    }
    if (how instanceof Distribution.Zipf zipf) {
      return "zipf " + plain(BigDecimal.valueOf(zipf.exponent()));
    }
    return how instanceof Distribution.WeightedByFile
        ? "weighted by its file"
        : how.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  private static String percent(double share) {
    return plain(BigDecimal.valueOf(share).movePointRight(2)) + "%";
  }

  private static String plain(BigDecimal number) {
    return number.round(MathContext.DECIMAL32).stripTrailingZeros().toPlainString();
  }
}
