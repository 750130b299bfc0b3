package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import java.io.Serializable;
import java.util.List;

/** Tables and their seed: all that decides a value. */
public record Spec(long seed, List<Table> tables) implements Serializable {
  public Spec {
    tables = List.copyOf(tables);
    Checks.distinct("table", tables.stream().map(Table::name).toList());
  }

  public static Spec of(long seed, Table... tables) {
    return new Spec(seed, List.of(tables));
  }

  public Spec withTable(Table changed) {
    return new Spec(
        seed,
        tables.stream()
            .map(table -> table.name().equals(changed.name()) ? changed : table)
            .toList());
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
