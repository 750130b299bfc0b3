package dev.rowmill.internal.table;

import dev.rowmill.internal.bind.TableSlice;
import java.util.List;

/** A table's columns, those of its partitions among them. */
public record TableSchema(String name, List<SchemaField> columns, List<String> partitionBy) {
  public static TableSchema of(TableSlice table) {
    return new TableSchema(table.name(), SchemaField.of(table.columns()), table.partitionBy());
  }

  public SchemaField column(String wanted) {
    return columns.stream()
        .filter(column -> column.name().equals(wanted))
        .findFirst()
        .orElseThrow();
  }
}
