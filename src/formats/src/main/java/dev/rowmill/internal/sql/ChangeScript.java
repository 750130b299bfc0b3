package dev.rowmill.internal.sql;

import dev.rowmill.internal.bind.BoundTable;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.change.History;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Applies batches of changes from temporary tables. A batch is one statement for all tables, at
 * whose end PostgreSQL checks the foreign keys, so they need no order and can form a cycle.
 *
 * @param isDataOnly whether somebody else has declared the tables, which can then have schemas and
 *     sequences
 */
record ChangeScript(boolean isDataOnly) implements Script {
  private static final String OWN_BATCH = "s._batch = batch";

  @Override
  public void check(TableSlice table) {
    if (keyOf(table).isEmpty()) {
      throw new BadRequestException(
          "a script finds the rows to update and delete by a key, and "
              + table.name()
              + " has none; give it one, as in id: {type: long, sequence: true}");
    }
  }

  @Override
  public String before(List<TableSlice> tables) {
    return tables.stream()
        .map(table ->
            SqlText.createStage(
                table,
                "''::text AS _op, 0 AS _batch, " + SqlText.list(columnsOf(table)),
                nameOf(table)))
        .collect(Collectors.joining());
  }

  @Override
  public String target(TableSlice table) {
    return SqlText.stageOf(table);
  }

  @Override
  public String after(List<TableSlice> tables) {
    View view = tables.get(0).view();
    StringBuilder script = new StringBuilder();
    List<String> steps = new ArrayList<>();
    List<String> missed = new ArrayList<>();
    for (TableSlice table : tables.stream().filter(one -> one.rows().count() > 0).toList()) {
      script
          .append(view.batches() > 1 ? "CREATE INDEX ON " + target(table) + " (_batch);\n" : "")
          .append("ANALYZE " + target(table) + ";\n");
      statements(table)
          .forEach((operation, statement) -> {
            String step = "step" + (steps.size() + 1);
            steps.add(step + " AS (" + statement + " RETURNING 1)");
            missed.add(
                "(SELECT count(*) FROM "
                    + target(table)
                    + " s WHERE "
                    + rowsOf(operation)
                    + ") - (SELECT count(*) FROM "
                    + step
                    + ")");
          });
    }
    if (steps.isEmpty()) {
      return "";
    }
    String body =
        """
        #variable_conflict use_variable
        DECLARE missed bigint;
        BEGIN
          FOR batch IN %s..%s LOOP
            WITH %s
            SELECT %s
            INTO missed;
            IF missed <> 0 THEN
              RAISE 'batch %% does not find all rows that it changes; load the base, and apply each batch once and in order', batch;
            END IF;
          END LOOP;
        END
        """
            .formatted(
                view.first(),
                view.last(),
                String.join(",\n      ", steps),
                String.join("\n      + ", missed));
    return script + SqlText.block(body) + (isDataOnly ? FillScript.moveSequences(tables) : "");
  }

  private String nameOf(TableSlice table) {
    return isDataOnly ? SqlText.qualified(table.name()) : SqlText.quote(table.name());
  }

  private static List<String> columnsOf(TableSlice table) {
    return table.columns().keySet().stream()
        .filter(column -> !List.of(View.OP, View.BATCH).contains(column))
        .toList();
  }

  /** By operation. Those that the table cannot have are left out. */
  private Map<String, String> statements(TableSlice table) {
    History history = History.of(table.spec().spec(), table.name());
    String name = nameOf(table);
    List<String> columns = columnsOf(table);
    List<String> key = keyOf(table).orElseThrow();
    String matching =
        key.stream()
            .map(SqlText::quote)
            .map(column -> " AND t." + column + " = s." + column)
            .collect(Collectors.joining());
    Map<String, String> statements = new LinkedHashMap<>();
    if (history.losesRows()) {
      statements.put(
          "delete",
          "DELETE FROM "
              + name
              + " t USING "
              + target(table)
              + " s WHERE "
              + rowsOf("delete")
              + matching);
    }
    if (table.table().isUpdated()) {
      List<String> others =
          columns.size() == key.size()
              ? columns
              : columns.stream().filter(column -> !key.contains(column)).toList();
      String values =
          others.stream()
              .map(SqlText::quote)
              .map(column -> column + " = s." + column)
              .collect(Collectors.joining(", "));
      statements.put(
          "update",
          "UPDATE "
              + name
              + " t SET "
              + values
              + " FROM "
              + target(table)
              + " s WHERE "
              + rowsOf("update")
              + matching);
    }
    if (history.gainsRows()) {
      String values =
          columns.stream()
              .map(column -> "s." + SqlText.quote(column))
              .collect(Collectors.joining(", "));
      statements.put(
          "insert",
          "INSERT INTO "
              + name
              + " "
              + SqlText.quote(columns)
              + " OVERRIDING SYSTEM VALUE SELECT "
              + values
              + " FROM "
              + target(table)
              + " s WHERE "
              + rowsOf("insert"));
    }
    return statements;
  }

  /**
   * The columns that find a row. Rows that only come need none, and those that only go with their
   * parent can do with its key.
   */
  private static Optional<List<String>> keyOf(TableSlice table) {
    BoundTable bound = table.table();
    History history = History.of(table.spec().spec(), table.name());
    if (!bound.key().isEmpty() || !(bound.isUpdated() || history.losesRows())) {
      return Optional.of(bound.key());
    }
    return bound
        .parentsKey()
        .filter(unused -> !bound.isUpdated() && !history.deletes())
        .map(List::of);
  }

  private static String rowsOf(String operation) {
    return OWN_BATCH + " AND s._op = '" + operation + "'";
  }
}
