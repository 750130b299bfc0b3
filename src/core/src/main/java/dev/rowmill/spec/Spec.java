package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tables and their seed: all that decides a value.
 *
 * @param start the event time of each table's row 0, which only a clock needs; or null
 * @param view the base, the tables after some batches of changes, or such batches
 */
public record Spec(long seed, List<Table> tables, @Nullable Instant start, View view)
    implements Serializable {
  public Spec(long seed, List<Table> tables) {
    this(seed, tables, null, View.BASE);
  }

  public Spec {
    start = start == null ? null : start.truncatedTo(ChronoUnit.MICROS);
    tables = List.copyOf(tables);
    Checks.distinct("table", tables.stream().map(Table::name).toList());
  }

  public static Spec of(long seed, Table... tables) {
    return new Spec(seed, List.of(tables));
  }

  public Spec withTable(Table changed) {
    return withTables(
        tables.stream()
            .map(table -> table.name().equals(changed.name()) ? changed : table)
            .toList());
  }

  public Spec withTables(List<Table> others) {
    return new Spec(seed, others, start, view);
  }

  public Spec withView(View other) {
    return new Spec(seed, tables, start, other);
  }

  public boolean hasChanges() {
    return tables.stream().anyMatch(table -> !table.changes().isNone());
  }

  public Spec withStart(Instant time) {
    return new Spec(seed, tables, time, view);
  }

  public Table table(String name) {
    for (Table table : tables) {
      if (table.name().equals(name)) {
        return table;
      }
    }
    throw Suggestions.noTable(name, tables.stream().map(Table::name).toList());
  }
}
