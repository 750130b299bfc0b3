package dev.rowmill.spec;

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

  public Table table(String name) {
    for (Table table : tables) {
      if (table.name().equals(name)) {
        return table;
      }
    }
    throw new BadRequestException(
        "there is no table '"
            + name
            + "'; the spec has "
            + tables.stream().map(Table::name).toList());
  }
}
