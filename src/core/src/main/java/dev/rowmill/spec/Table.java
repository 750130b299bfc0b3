package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.time.Rate;
import java.io.Serializable;
import java.math.BigDecimal;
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
 * @param rate rows in a second of event time, or null
 * @param duplicates the share of the rows that repeat one shortly before them
 * @param changes what each batch after the base does to it
 */
public record Table(
    String name,
    long rows,
    List<Column> columns,
    Growth growth,
    List<String> unique,
    @Nullable String where,
    List<String> partitionBy,
    List<SortKey> orderBy,
    @Nullable BigDecimal rate,
    double duplicates,
    Changes changes)
    implements Serializable {
  public static final int MAX_COLUMNS = 100_000;
  public static final long MAX_ROW_BYTES = 64_000_000;

  private static final double MAX_DUPLICATES = 0.99;

  public Table {
    if (rate != null) {
      long endless = new Rate(rate).endlessRows();
      rows = growth instanceof Growth.Endless ? endless : rows;
      rate = new BigDecimal(rate.stripTrailingZeros().toPlainString());
    } else if (growth instanceof Growth.Endless) {
      throw new BadRequestException("an endless table needs a rate");
    }
    if (!(duplicates >= 0 && duplicates <= MAX_DUPLICATES)) {
      throw new BadRequestException("duplicates must be from 0% to 99%");
    }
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
    this(name, rows, columns, growth, unique, where, List.of(), List.of(), null, 0, Changes.NONE);
  }

  public Table(String name, long rows, List<Column> columns, Growth growth, List<String> unique) {
    this(name, rows, columns, growth, unique, null);
  }

  public Table(String name, long rows, List<Column> columns) {
    this(name, rows, columns, new Growth.Scaled(), List.of());
  }

  /** A table that has no end, at that many rows in a second. */
  public static Table endless(String name, BigDecimal rate, List<Column> columns) {
    return new Table(name, 0, columns).withRate(rate).withoutEnd();
  }

  /** An endless table then ends there. */
  public Table withRows(long count) {
    return new Table(
        name,
        count,
        columns,
        growth instanceof Growth.Endless && count != rows ? new Growth.Fixed() : growth,
        unique,
        where,
        partitionBy,
        orderBy,
        rate,
        duplicates,
        changes);
  }

  /** This table, which must have a rate, going on for ever. */
  public Table withoutEnd() {
    return new Table(
        name,
        rows,
        columns,
        new Growth.Endless(),
        unique,
        where,
        partitionBy,
        orderBy,
        rate,
        duplicates,
        changes);
  }

  public Table withRate(BigDecimal perSecond) {
    return new Table(
        name,
        rows,
        columns,
        growth,
        unique,
        where,
        partitionBy,
        orderBy,
        perSecond,
        duplicates,
        changes);
  }

  public Table withChanges(Changes others) {
    return new Table(
        name, rows, columns, growth, unique, where, partitionBy, orderBy, rate, duplicates, others);
  }

  public Table withPartitionBy(List<String> names) {
    return new Table(
        name, rows, columns, growth, unique, where, names, orderBy, rate, duplicates, changes);
  }

  public Table withOrderBy(List<SortKey> keys) {
    return new Table(
        name, rows, columns, growth, unique, where, partitionBy, keys, rate, duplicates, changes);
  }

  public Column column(String wanted) {
    return columns.stream()
        .filter(column -> column.name().equals(wanted))
        .findFirst()
        .orElseThrow(() -> Suggestions.noColumn(wanted, name, columns));
  }
}
