package dev.rowmill.internal.ddl;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column of a schema, with what has been decided of its values. */
final class PlannedColumn {
  /**
   * The parent's column that this one has the values of. {@code leader} picks the parent's row, and
   * is this column unless it only follows.
   */
  record Source(PlannedColumn parent, PlannedColumn leader) {}

  /** The column in the same row whose value bounds this one's. */
  record Bound(PlannedColumn other, boolean isStrict) {}

  final PlannedTable table;
  final String name;
  Allowed allowed;
  boolean isRequired;
  boolean isAlwaysNull;
  boolean isSerial;

  @Nullable Source source;

  /** Whether no two rows have the same value; for a leader, the same parent row. */
  boolean isDistinct;

  /** Whether all rows have the same value; for a leader, the parent's first row. */
  boolean isConstant;

  /**
   * For a leader whose type is too narrow for all of the parent's keys, the rows that it can pick
   * among; else 0.
   */
  long reach;

  final List<Bound> above = new ArrayList<>();
  final List<Bound> below = new ArrayList<>();

  PlannedColumn(PlannedTable table, String name, Allowed allowed) {
    this.table = table;
    this.name = name;
    this.allowed = allowed;
  }

  /** What would be allowed after a change, unless that is nothing. */
  Optional<Allowed> narrowed(Consumer<Allowed> narrowing) {
    Allowed narrow = allowed.copy();
    narrowing.accept(narrow);
    return narrow.isEmpty() ? Optional.empty() : Optional.of(narrow);
  }

  /** This column and those that its values come from, up to the one that makes them. */
  List<PlannedColumn> lineage() {
    Set<PlannedColumn> lineage = new LinkedHashSet<>();
    for (PlannedColumn next = this; next != null && lineage.add(next); ) {
      next = next.source == null ? null : next.source.parent();
    }
    return List.copyOf(lineage);
  }

  PlannedColumn origin() {
    return lineage().get(lineage().size() - 1);
  }

  /** Whether nothing yet decides its values. */
  boolean isFree() {
    return source == null
        && !isDistinct
        && !isConstant
        && !isAlwaysNull
        && !table.uniqueList.contains(this)
        && allowed.nested == null;
  }
}
