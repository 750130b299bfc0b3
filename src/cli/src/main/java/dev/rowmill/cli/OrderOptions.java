package dev.rowmill.cli;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.SortKey;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags that set a table's partitions and order, in place of what its spec says. */
final class OrderOptions {
  @Option(
      names = "--partition-by",
      paramLabel = "[TABLE=]COLUMNS",
      description =
          "Write a folder for each value of these columns, as in day,region; in each table that has them.")
  private List<String> partitionBy = new ArrayList<>();

  @Option(
      names = "--order-by",
      paramLabel = "[TABLE=]COLUMNS",
      description =
          "The order of the rows, as in 'at,id desc'; in each table that has these columns.")
  private List<String> orderBy = new ArrayList<>();

  boolean hasPartitions() {
    return partitionBy.stream().anyMatch(flag -> !flag.isBlank() && !flag.endsWith("="));
  }

  /**
   * One stream has no partitions, whatever the spec says; and changes that are sent live or into
   * Kafka have no other order than their batches'.
   */
  List<TableSlice> apply(List<TableSlice> slices, boolean inFolder, boolean isPublished) {
    View view = slices.get(0).view();
    boolean isInBatchOrder = view.isChanges() && isPublished;
    BaseCommand.refuseIf(
        view.isDebezium() && (hasPartitions() || !orderBy.isEmpty()),
        "an event holds the table's columns inside before and after, so --envelope takes no --partition-by or --order-by");
    BaseCommand.refuseIf(
        view.isChanges()
            && Stream.concat(partitionBy.stream(), orderBy.stream())
                .anyMatch(
                    flag -> flag.matches("(.*[=, ])?(" + View.OP + "|" + View.BATCH + ")\\b.*")),
        "--partition-by and --order-by take the table's own columns. Batches are in their order anyway; for a folder of each, run each --batch into one");
    BaseCommand.refuseIf(
        isInBatchOrder && !orderBy.isEmpty(),
        "changes are sent in the order of their batches; leave out --order-by");
    Map<String, Table> tables = new LinkedHashMap<>();
    slices.forEach(slice -> tables.put(slice.name(), slice.spec().spec().table(slice.name())));
    tables.replaceAll((name, table) -> inFolder ? table : table.withPartitionBy(List.of()));
    tables.replaceAll((name, table) -> isInBatchOrder ? table.withOrderBy(List.of()) : table);
    set("--partition-by", partitionBy, tables, name -> name, Table::withPartitionBy);
    set(
        "--order-by",
        orderBy,
        tables,
        key -> SortKey.parse(key).column(),
        (table, keys) -> table.withOrderBy(keys.stream().map(SortKey::parse).toList()));
    BoundSpec spec = slices.get(0).spec();
    for (Table table : tables.values()) {
      spec = spec.spec().table(table.name()).equals(table) ? spec : spec.withTable(table);
    }
    BoundSpec changed = spec;
    return slices.stream().map(slice -> slice.withSpec(changed)).toList();
  }

  private static void set(
      String flag,
      List<String> values,
      Map<String, Table> tables,
      UnaryOperator<String> columnOf,
      BiFunction<Table, List<String>, Table> change) {
    Set<String> done = new HashSet<>();
    for (String value : values) {
      int equals = value.indexOf('=');
      List<String> keys =
          Stream.of(value.substring(equals + 1).split(","))
              .map(String::strip)
              .filter(key -> !key.isEmpty())
              .toList();
      for (Table table :
          Checks.under(
              flag,
              () ->
                  chosen(
                      value.substring(0, Math.max(0, equals)),
                      keys.stream().map(columnOf).toList(),
                      tables))) {
        BaseCommand.refuseIf(
            !done.add(table.name()),
            flag
                + " is given twice for "
                + table.name()
                + "; give all its columns at once, with commas between them");
        tables.put(table.name(), Checks.under(flag, () -> change.apply(table, keys)));
      }
    }
  }

  /** The table of that name; with no name, each that has all the columns. */
  static List<Table> chosen(String name, List<String> columns, Map<String, Table> tables) {
    if (!name.isEmpty() && !tables.containsKey(name)) {
      throw Suggestions.noTable(name, tables.keySet());
    }
    List<Table> named =
        tables.values().stream()
            .filter(table -> name.isEmpty() || table.name().equals(name))
            .toList();
    List<Table> fitting =
        named.stream()
            .filter(
                table -> table.columns().stream().map(Column::name).toList().containsAll(columns))
            .toList();
    if (named.size() == 1) {
      columns.forEach(named.get(0)::column);
    }
    BaseCommand.refuseIf(
        fitting.isEmpty(),
        "no table has "
            + (columns.size() == 1 ? "the column " : "all of the columns ")
            + String.join(", ", columns));
    return fitting;
  }
}
