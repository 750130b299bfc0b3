package dev.rowmill.spec;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A table. Its name and a column's name key that column's random values.
 *
 * @param unique columns of which no two rows have the same combination, or none
 */
public record Table(
    String name, long rows, List<Column> columns, Growth growth, List<String> unique)
    implements Serializable {
  public static final int MAX_COLUMNS = 100_000;
  public static final long MAX_ROW_BYTES = 64_000_000;

  /** No spec or colspec can give a column this name. */
  private static final String INPUT_COLUMN = "";

  public Table {
    BadRequestException.checkRange("the row count", rows, 0, Long.MAX_VALUE);
    columns = Column.checkAll(columns);
    unique = List.copyOf(unique);
    BadRequestException.checkDistinct("entry of unique", unique);
  }

  public Table(String name, long rows, List<Column> columns) {
    this(name, rows, columns, new Growth.Scaled(), List.of());
  }

  public Table withRows(long count) {
    return new Table(name, count, columns, growth, unique);
  }

  public Column column(String wanted) {
    return columns.stream()
        .filter(column -> column.name().equals(wanted))
        .findFirst()
        .orElseThrow(() -> Column.missing(wanted, name, columns));
  }

  /**
   * This table's columns behind each line of the input, with a row for each.
   *
   * @hidden
   */
  public Table appendedTo(Values.Input input) {
    List<Column> all = new ArrayList<>(columns);
    all.add(0, new Column(INPUT_COLUMN, input, 0));
    return new Table(name, input.count(), all, growth, unique);
  }

  /**
   * The lines that this table is appended to, if any.
   *
   * @hidden
   */
  public Optional<Values.Input> input() {
    return columns.get(0).values() instanceof Values.Input lines
        ? Optional.of(lines)
        : Optional.empty();
  }
}
