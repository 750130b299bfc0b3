package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, a field of a struct, or the keys or elements of a collection.
 *
 * @param nullRate the chance that a cell is null, from 0 to 1, whatever its value and its
 *     neighbours
 * @param hidden whether it is only there for other columns, and is not written
 * @param nullRateSql an SQL expression that gives each row its null rate, in place of {@code
 *     nullRate}; or null
 * @param format of a date or time in text; or null, for ISO 8601 in UTC
 * @param maxLength the characters after which a string is cut; or 0
 * @param suffix what stands behind each string; or nothing
 */
public record Column(
    String name,
    Values values,
    double nullRate,
    boolean hidden,
    @Nullable String nullRateSql,
    @Nullable TimeFormat format,
    int maxLength,
    String suffix)
    implements Serializable {
  public Column {
    Checks.range("the greatest length of '" + name + "'", maxLength, 0, Bounds.LIMIT);
    Checks.share("the null rate of '" + name + "'", nullRate);
    if (nullRate > 0 && nullRateSql != null) {
      throw new BadRequestException("'" + name + "' has two null rates");
    }
  }

  public Column(String name, Values values, double nullRate, boolean hidden) {
    this(name, values, nullRate, hidden, null, null, 0, "");
  }

  public Column(String name, Values values, double nullRate) {
    this(name, values, nullRate, false);
  }

  /** The elements of a collection, none of them null. */
  public static Column elements(Values values) {
    return new Column("elements", values, 0);
  }

  /** This column, and the fields, keys, elements and cases inside it at any depth. */
  public Stream<Column> withNested() {
    Stream<Column> inner =
        values instanceof Values.Struct struct
            ? struct.fields().stream()
            : values instanceof Values.MapOf map
                ? Stream.of(map.key(), map.element())
                : values instanceof Values.Nested nested
                    ? Stream.of(nested.element())
                    : values instanceof Values.Cases cases ? cases.columns() : Stream.empty();
    return Stream.concat(Stream.of(this), inner.flatMap(Column::withNested));
  }

  public Column named(String otherName) {
    return new Column(otherName, values, nullRate, hidden, nullRateSql, format, maxLength, suffix);
  }

  /** Checks and copies the columns of a table or struct. */
  static List<Column> checkAll(List<Column> columns) {
    Checks.range("the number of columns", columns.size(), 1, Table.MAX_COLUMNS);
    Checks.range("the bytes of the widest possible row", maxBytes(columns), 0, Table.MAX_ROW_BYTES);
    Checks.distinct("column", columns.stream().map(Column::name).toList());
    if (columns.stream().allMatch(Column::hidden)) {
      throw new BadRequestException("every column is hidden");
    }
    return List.copyOf(columns);
  }

  static long maxBytes(List<Column> columns) {
    return columns.stream().mapToLong(column -> column.values().maxBytes()).sum();
  }
}
