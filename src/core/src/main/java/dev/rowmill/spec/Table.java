package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table. Its name and a column's name key that column's random values.
 *
 * @param unique columns of which no two rows have the same combination, or none
 * @param where an SQL condition that a row must meet to be written, or null; {@code rows} counts
 *     those that do not, too
 * @param partitionBy columns whose values name a folder for each of their combinations, or none
 * @param orderBy the order of the rows in files, within each partition; ties are in row order
 */
public record Table(
    String name,
    long rows,
    List<Column> columns,
    Growth growth,
    List<String> unique,
    @Nullable String where,
    List<String> partitionBy,
    List<SortKey> orderBy)
    implements Serializable {
  public static final int MAX_COLUMNS = 100_000;
  public static final long MAX_ROW_BYTES = 64_000_000;

  public Table {
    Checks.range("the row count", rows, 0, Long.MAX_VALUE);
    columns = Column.checkAll(columns);
    unique = List.copyOf(unique);
    Checks.distinct("entry of unique", unique);
    partitionBy = List.copyOf(partitionBy);
    orderBy = List.copyOf(orderBy);
    Checks.distinct("entry of partition_by", partitionBy);
    Checks.distinct("entry of order_by", orderBy.stream().map(SortKey::column).toList());
  }

  public Table(
      String name,
      long rows,
      List<Column> columns,
      Growth growth,
      List<String> unique,
      @Nullable String where) {
    this(name, rows, columns, growth, unique, where, List.of(), List.of());
  }

  public Table(String name, long rows, List<Column> columns, Growth growth, List<String> unique) {
    this(name, rows, columns, growth, unique, null);
  }

  public Table(String name, long rows, List<Column> columns) {
    this(name, rows, columns, new Growth.Scaled(), List.of());
  }

  public Table withRows(long count) {
    return new Table(name, count, columns, growth, unique, where, partitionBy, orderBy);
  }

  public Table withPartitionBy(List<String> names) {
    return new Table(name, rows, columns, growth, unique, where, names, orderBy);
  }

  public Table withOrderBy(List<SortKey> keys) {
    return new Table(name, rows, columns, growth, unique, where, partitionBy, keys);
  }

  public Column column(String wanted) {
    return columns.stream()
        .filter(column -> column.name().equals(wanted))
        .findFirst()
        .orElseThrow(() -> Suggestions.noColumn(wanted, name, columns));
  }
}
