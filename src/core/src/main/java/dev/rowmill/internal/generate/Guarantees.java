package dev.rowmill.internal.generate;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** What a spec promises of its columns' values, for every seed. */
public final class Guarantees {
  /** A longer chain is a cycle, which is reported where the column is made. */
  private static final int MAX_CHAIN = 100;

  private Guarantees() {}

  /** Whether no value stands in two rows, nulls aside. */
  public static boolean isDistinct(Spec spec, Table table, Column column) {
    return isDistinct(spec, table, column, 0);
  }

  /** Whether different keys give different values. */
  public static boolean hasNoRepeats(Spec spec, Values.Chosen values) {
    return hasNoRepeats(spec, values, 0);
  }

  /** Whether these values are those of the row's own parent. */
  public static boolean isOwnParent(Table table, Values values) {
    return values instanceof Values.Reference reference
        && !(reference.distribution() instanceof Distribution.Follows)
        && table.growth() instanceof Growth.PerParent per
        && per.parent().equals(reference.table());
  }

  /** How many keys the rows pick among. */
  public static long usedKeys(Spec spec, Values.Chosen values) {
    return KeySpace.of(spec, values).used();
  }

  /** As {@link #isDistinct}, without counting on the table's unique list. */
  static boolean isDistinctAlone(Spec spec, Table table, Column column) {
    return isDistinctAlone(spec, table, column, 0);
  }

  /** Refuses a domain in which two keys can give one value. */
  static void requireNoRepeats(Spec spec, Values.Chosen values, String who) {
    if (!hasNoRepeats(spec, values, 0)) {
      throw new BadRequestException(
          who
              + " needs values without repeats, but "
              + (values instanceof Values.Reference reference
                  ? reference.table() + "." + reference.column() + " is not unique or a sequence"
                  : "one of them stands twice"));
    }
  }

  /** Whether a column has nulls of its own, or from a column that it takes its values from. */
  static boolean mayBeNull(Spec spec, Table table, Column column) {
    Set<Column> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return mayBeNull(spec, table, column, seen);
  }

  /** Whether the values are those of a template or an expression, also by way of references. */
  public static boolean isDerived(Spec spec, Column column) {
    return column.values() instanceof Values.Reference reference
        ? isDerived(spec, spec.table(reference.table()).column(reference.column()))
        : column.values() instanceof Values.Template
            || column.values() instanceof Values.Expression;
  }

  /** How many rows past the table's end would still give the column new values. */
  static long spareValues(Spec spec, Table table, String name) {
    return table.column(name).values() instanceof Values.Chosen chosen
            && chosen.distribution().neverRepeats()
            && hasNoRepeats(spec, chosen, 0)
        ? KeySpace.of(spec, chosen).used() - table.rows()
        : 0;
  }

  private static boolean mayBeNull(Spec spec, Table table, Column column, Set<Column> seen) {
    if (column.nullRate() > 0 || !seen.add(column)) {
      return column.nullRate() > 0;
    }
    if (column.values() instanceof Values.Template template) {
      return template.columns().stream()
          .anyMatch(name -> mayBeNull(spec, table, table.column(name), seen));
    }
    if (column.values() instanceof Values.Chosen chosen
        && chosen.distribution() instanceof Distribution.Follows follows
        && mayBeNull(spec, table, table.column(follows.column()), seen)) {
      return true;
    }
    if (column.values() instanceof Values.Reference reference) {
      Table parent = spec.table(reference.table());
      return mayBeNull(spec, parent, parent.column(reference.column()), seen);
    }
    return false;
  }

  private static boolean isDistinct(Spec spec, Table table, Column column, int depth) {
    return table.unique().equals(List.of(column.name()))
        || isDistinctAlone(spec, table, column, depth);
  }

  private static boolean isDistinctAlone(Spec spec, Table table, Column column, int depth) {
    if (depth > MAX_CHAIN) {
      return true;
    }
    if (column.values() instanceof Values.Template template) {
      // Two placeholders could split one text in two ways.
      return template.columns().size() == 1
          && isDistinct(spec, table, table.column(template.columns().get(0)), depth + 1);
    }
    return column.values() instanceof Values.Chosen chosen
        && hasDistinctKeys(table, chosen, depth)
        && hasNoRepeats(spec, chosen, depth);
  }

  private static boolean hasDistinctKeys(Table table, Values.Chosen values, int depth) {
    if (values.distribution() instanceof Distribution.Follows follows) {
      return depth > MAX_CHAIN
          || (table.column(follows.column()).values() instanceof Values.Chosen leader
              && hasDistinctKeys(table, leader, depth + 1));
    }
    return values.distribution().neverRepeats()
        || (isOwnParent(table, values) && ((Growth.PerParent) table.growth()).max() == 1);
  }

  private static boolean hasNoRepeats(Spec spec, Values.Chosen values, int depth) {
    if (values instanceof Values.Keyed keyed) {
      return keyed.domain().hasNoRepeats();
    }
    Values.Reference reference = (Values.Reference) values;
    Table parent = spec.table(reference.table());
    return isDistinct(spec, parent, parent.column(reference.column()), depth + 1);
  }
}
