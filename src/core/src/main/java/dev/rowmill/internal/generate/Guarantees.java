package dev.rowmill.internal.generate;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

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

  /** Whether these values are those of the row's own parent, grandparent or the like. */
  public static boolean isOwnAncestor(Spec spec, Table table, Values values) {
    return !ownLineage(spec, table, values).isEmpty();
  }

  /**
   * The steps from a table up to the ancestor whose own row a reference means; none if it picks its
   * row, or is no reference.
   */
  public static List<Growth.PerParent> ownLineage(Spec spec, Table table, Values values) {
    if (!(values instanceof Values.Reference reference)
        || reference.distribution() instanceof Distribution.Follows
        || reference
            .distribution()
            .draws()
            .filter(drawn -> !(drawn instanceof Distribution.Uniform))
            .isPresent()) {
      return List.of();
    }
    List<Growth.PerParent> lineage = new ArrayList<>();
    for (;
        table.growth() instanceof Growth.PerParent per && lineage.size() < spec.tables().size();
        table = spec.table(per.parent())) {
      lineage.add(per);
      if (per.parent().equals(reference.table())) {
        return lineage;
      }
    }
    return List.of();
  }

  /** Whether the values never decrease from row to row, nulls aside. */
  static boolean isSorted(Spec spec, Table table, Column column) {
    return isSorted(spec, table, column, 0);
  }

  /** The column that holds a column's values in the first place, behind any references. */
  public static Values origin(Spec spec, Column column) {
    return column.values() instanceof Values.Reference reference
        ? origin(spec, spec.table(reference.table()).column(reference.column()))
        : column.values();
  }

  /** As {@link #isDistinct}, without counting on the table's unique list. */
  public static boolean isDistinctAlone(Spec spec, Table table, Column column) {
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

  /** How many rows past the table's end would still give the column new values. */
  static long spareValues(Spec spec, Table table, String name) {
    return table.column(name).values() instanceof Values.Chosen chosen
            && chosen.distribution().neverRepeats()
            && hasNoRepeats(spec, chosen, 0)
        ? KeySpace.of(spec, table, chosen).used() - table.rows()
        : 0;
  }

  private static boolean isSorted(Spec spec, Table table, Column column, int depth) {
    if (depth > MAX_CHAIN) {
      return true;
    }
    if (!(column.values() instanceof Values.Chosen chosen)
        || !hasSortedKeys(spec, table, chosen, depth)) {
      return false;
    }
    if (chosen instanceof Values.Reference reference) {
      Table parent = spec.table(reference.table());
      return reference.orphans() == 0
          && isSorted(spec, parent, parent.column(reference.column()), depth + 1);
    }
    Domain domain = ((Values.Keyed) chosen).domain();
    return domain instanceof Domain.Ordered
        || domain instanceof Domain.Patterned
        || (domain instanceof Domain.Listed listed && isInOrder(listed));
  }

  private static boolean hasSortedKeys(Spec spec, Table table, Values.Chosen values, int depth) {
    Distribution how = values.distribution();
    if (how instanceof Distribution.Follows follows) {
      return depth > MAX_CHAIN
          || (table.column(follows.column()).values() instanceof Values.Chosen leader
              && hasSortedKeys(spec, table, leader, depth + 1));
    }
    return how.isSequence()
        || how instanceof Distribution.Sorted
        || how instanceof Distribution.Clustered
        || isOwnAncestor(spec, table, values);
  }

  private static boolean isInOrder(Domain.Listed list) {
    ScalarType type = list.type();
    Comparator<String> order =
        type.kind().hasLength()
            ? Comparator.comparing(value -> Literals.bytes(type, value), Arrays::compareUnsigned)
            : type.kind() == Kind.UUID
                ? String.CASE_INSENSITIVE_ORDER
                : Comparator.comparing(value -> Literals.value(type, value));
    return IntStream.range(1, list.values().size())
        .allMatch(i -> order.compare(list.values().get(i - 1), list.values().get(i)) <= 0);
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
        && hasDistinctKeys(spec, table, chosen, depth)
        && hasNoRepeats(spec, chosen, depth);
  }

  private static boolean hasDistinctKeys(Spec spec, Table table, Values.Chosen values, int depth) {
    if (values.distribution() instanceof Distribution.Follows follows) {
      return depth > MAX_CHAIN
          || (table.column(follows.column()).values() instanceof Values.Chosen leader
              && hasDistinctKeys(spec, table, leader, depth + 1));
    }
    List<Growth.PerParent> lineage = ownLineage(spec, table, values);
    return values.distribution().neverRepeats()
        || (!lineage.isEmpty() && lineage.stream().allMatch(per -> per.max() == 1));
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
