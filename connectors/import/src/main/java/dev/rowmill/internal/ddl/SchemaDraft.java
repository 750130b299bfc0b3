package dev.rowmill.internal.ddl;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.draft.DraftSpec;
import dev.rowmill.internal.draft.DraftTable;
import dev.rowmill.internal.language.SqlTypes;
import dev.rowmill.spec.ScalarType;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Drafts the spec of a schema. */
public final class SchemaDraft {
  private static final long DEFAULT_ROWS = 1000;

  private SchemaDraft() {}

  public static DraftSpec of(List<Path> files, Map<String, Long> rows) {
    Schema schema = SchemaReader.read(files);
    DraftSpec spec = new DraftSpec();
    spec.remark(
        "Imported from a schema. A column that can be null has 10% nulls, which is a guess.");
    DraftSpec.checkNames(rows, schema.tables.keySet());
    Map<String, PlannedTable> tables = new LinkedHashMap<>();
    schema.tables.forEach((name, table) ->
        tables.put(
            name,
            new PlannedTable(
                name,
                table,
                spec.table(name),
                rows.getOrDefault(name, rows.getOrDefault("", DEFAULT_ROWS)))));
    // Parsing checks takes the longest, and needs nothing of other tables.
    tables.values().parallelStream().forEach(table -> addColumns(schema, table));
    new KeyPlanner(tables).plan();
    for (PlannedTable table : tables.values()) {
      orderTimes(table);
      new CheckPlanner(schema, table).applyComparisons();
      write(table);
    }
    return spec;
  }

  private static void addColumns(Schema schema, PlannedTable table) {
    ColumnTypes types = new ColumnTypes(schema);
    CheckPlanner checks = new CheckPlanner(schema, table);
    table.declared.problems.forEach(table.draft::problem);
    for (SchemaTable.Column declared : table.declared.columns.values()) {
      List<Schema.Domain> domains = types.domainsOf(declared.type);
      boolean isSerial =
          declared.isSerial
              || SqlTypes.parse(declared.type).filter(SqlTypes.SqlType::isSerial).isPresent();
      boolean isRequired =
          declared.isRequired
              || isSerial
              || table.declared.primaryKey.contains(declared.name)
              || domains.stream().anyMatch(Schema.Domain::isRequired);
      Optional<Allowed> allowed = types.of(declared.name, declared.type);
      if (declared.isGenerated) {
        table.draft.remark(declared.name + " is left out, since the database computes it");
        continue;
      }
      if (allowed.isEmpty()) {
        boolean isLeftOut = !isRequired || declared.hasDefault;
        table.draft.problem(
            declared.name
                + " has the unknown type "
                + declared.type
                + (isLeftOut ? ", and is left out" : ", and gets strings"));
        if (isLeftOut) {
          continue;
        }
      }
      PlannedColumn column =
          new PlannedColumn(
              table, declared.name, allowed.orElseGet(() -> new Allowed(ScalarType.STRING)));
      column.isRequired = isRequired;
      column.isSerial = isSerial && column.allowed.type.kind().isNumber();
      table.columns.put(column.name, column);
      types
          .checksInside(declared.type)
          .forEach(check ->
              table.draft.problem(
                  "not honoured in the elements of "
                      + column.name
                      + ": CHECK "
                      + SqlSource.of(check)));
      domains.forEach(
          domain -> domain.checks().forEach(check -> checks.apply(check, Optional.of(column))));
    }
    checks.applyPartitions();
    // A choice between branches is made once all that has none is known.
    table.declared.checks.stream()
        .sorted(Comparator.comparing(check -> check.toUpperCase(Locale.ROOT).contains(" OR ")))
        .forEach(check -> checks.apply(check, Optional.empty()));
  }

  /** A row is updated after it is created, where no check says more of the two. */
  private static void orderTimes(PlannedTable table) {
    List<PlannedColumn> times =
        table.columns.values().stream()
            .filter(column ->
                column.allowed.type.kind().hasDate()
                    && column.isFree()
                    && column.allowed.values == null
                    && !column.allowed.hasMin
                    && !column.allowed.hasMax)
            .toList();
    for (PlannedColumn earlier : table.comparisons.isEmpty() ? times : List.<PlannedColumn>of()) {
      times.stream()
          .filter(later ->
              later.allowed.type.equals(earlier.allowed.type)
                  && NameHints.comesAfter(earlier.name, later.name))
          .forEach(
              later -> table.comparisons.put(new CheckReader.Order(earlier, later, false), ""));
    }
  }

  private static void write(PlannedTable table) {
    DraftTable draft = table.draft.with("rows", table.rows);
    if (table.limit != null) {
      draft.problem(
          String.format(Locale.ROOT, "has only %,d rows, since %s", table.rows, table.limit));
    }
    if (!table.uniqueList.isEmpty()) {
      draft.with("unique", table.uniqueList.stream().map(column -> column.name).toList());
    }
    if (!table.where.isEmpty()) {
      draft.with("where", String.join(" AND ", table.where));
    }
    List<PlannedColumn> folders =
        table.declared.partitionBy.stream().flatMap(name -> table.column(name).stream()).toList();
    if (!folders.isEmpty()) {
      draft.with("partition_by", folders.stream().map(column -> column.name).toList());
    }
    Set<PlannedColumn> compared =
        table.comparisons.keySet().stream()
            .flatMap(rule -> rule.columns().stream())
            .collect(Collectors.toSet());
    table.columns.forEach((name, column) -> {
      boolean isFolder = folders.contains(column);
      DraftColumn keys =
          isFolder && column.isFree() ? ValueGuesses.few(column) : ValueGuesses.of(column);
      draft.add(
          name,
          column.isFree()
                  && !isFolder
                  && !compared.contains(column)
                  && table.keys().stream().noneMatch(key -> key.contains(name))
              ? keys.alone()
              : keys);
    });
  }
}
