package dev.rowmill.spec;

import dev.rowmill.internal.random.RandomBits;
import java.io.Serializable;
import java.util.List;

/** Tables and their seed: all that decides a value. */
public record Spec(long seed, List<Table> tables) implements Serializable {
  public Spec {
    tables = List.copyOf(tables);
    BadRequestException.checkDistinct("table", tables.stream().map(Table::name).toList());
  }

  public static Spec of(long seed, Table... tables) {
    return new Spec(seed, List.of(tables));
  }

  /**
   * What all random values of a table derive from.
   *
   * @hidden
   */
  public RandomBits bitsOf(Table table) {
    return RandomBits.of(seed).fork(table.name());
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
