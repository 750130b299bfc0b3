package dev.rowmill.spec;

import dev.rowmill.internal.random.RandomBits;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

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

  /**
   * Every file that a column names, whether or not a run needs it.
   *
   * @hidden
   */
  public List<TextFile> files() {
    return tables.stream()
        .flatMap(table -> table.columns().stream())
        .flatMap(Column::withNested)
        .flatMap(Spec::filesOf)
        .distinct()
        .toList();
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

  private static Stream<TextFile> filesOf(Column column) {
    if (column.values() instanceof Values.Input input) {
      return input.files().stream();
    }
    // A file of weights is the file of the values.
    return column.values() instanceof Values.Keyed keyed
            && keyed.domain() instanceof Domain.Loaded loaded
        ? Stream.of(loaded.file())
        : Stream.empty();
  }
}
