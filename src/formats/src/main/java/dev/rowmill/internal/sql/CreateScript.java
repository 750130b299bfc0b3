package dev.rowmill.internal.sql;

import dev.rowmill.internal.bind.TableSlice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Creates the tables, and once they are loaded adds the constraints that the spec guarantees. It
 * drops nothing.
 */
final class CreateScript implements Script {
  @Override
  public String before(List<TableSlice> tables) {
    return tables.stream()
        .map(table -> "\nCREATE TABLE " + target(table) + " " + SqlText.columns(table) + ";\n")
        .collect(Collectors.joining());
  }

  @Override
  public String target(TableSlice table) {
    return SqlText.quote(table.name());
  }

  @Override
  public String after(List<TableSlice> tables) {
    StringBuilder script = new StringBuilder();
    Constraints constraints = new Constraints(tables);
    for (TableSlice table : tables) {
      List<String> changes = new ArrayList<>();
      table
          .columns()
          .forEach((name, vector) -> {
            if (!vector.isNullable()) {
              changes.add("ALTER " + SqlText.quote(name) + " SET NOT NULL");
            }
          });
      constraints
          .primaryKey(table)
          .ifPresent(key -> changes.add("ADD PRIMARY KEY " + SqlText.quote(key)));
      constraints.otherKeys(table).forEach(key -> changes.add("ADD UNIQUE " + SqlText.quote(key)));
      script.append(alter(table, changes));
    }
    for (TableSlice table : tables) {
      script.append(
          alter(
              table,
              constraints.foreignKeys(table).stream()
                  .map(key ->
                      "ADD FOREIGN KEY "
                          + SqlText.quote(key.columns())
                          + " REFERENCES "
                          + SqlText.quote(key.parent())
                          + " "
                          + SqlText.quote(key.parentColumns()))
                  .toList()));
    }
    return script.toString();
  }

  private String alter(TableSlice table, List<String> changes) {
    return changes.isEmpty()
        ? ""
        : "ALTER TABLE " + target(table) + "\n  " + String.join(",\n  ", changes) + ";\n";
  }
}
