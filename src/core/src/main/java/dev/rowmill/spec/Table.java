package dev.rowmill.spec;

import java.io.Serializable;
import java.util.List;

/** A table. Its name and a column's name key that column's random values. */
public record Table(String name, long rows, List<Column> columns) implements Serializable {
  public static final int MAX_COLUMNS = 100_000;
  public static final long MAX_ROW_BYTES = 64_000_000;

  public Table {
    columns = List.copyOf(columns);
    BadRequestException.checkRange("the row count", rows, 0, Long.MAX_VALUE);
    BadRequestException.checkRange("the number of columns", columns.size(), 1, MAX_COLUMNS);
    BadRequestException.checkRange(
        "the bytes of the widest possible row", maxRowBytes(columns), 1, MAX_ROW_BYTES);
    BadRequestException.checkDistinct("column", columns.stream().map(Column::name).toList());
  }

  /** The most bytes that the values of one row can take, before encoding. */
  public long maxRowBytes() {
    return maxRowBytes(columns);
  }

  private static long maxRowBytes(List<Column> columns) {
    return columns.stream().mapToLong(column -> column.values().maxBytes()).sum();
  }
}
