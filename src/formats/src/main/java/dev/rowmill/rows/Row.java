package dev.rowmill.rows;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.BadRequestException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One row, which can be kept. A getter throws an {@link IllegalArgumentException} for a name that
 * is no column, or a value of another type. One that returns a primitive throws a {@link
 * NullPointerException} for a null; ask {@link #isNull} first.
 */
public final class Row {
  private final long number;
  private final Map<String, Integer> indexes;
  private final @Nullable Object[] values;

  Row(long number, Map<String, Integer> indexes, @Nullable Object[] values) {
    this.number = number;
    this.indexes = indexes;
    this.values = values;
  }

  /** The number by which {@link Rows#get} finds this row. */
  public long number() {
    return number;
  }

  /** A cell of any type, as the getter for that type gives it. */
  public @Nullable Object get(String column) {
    Integer index = indexes.get(column);
    if (index == null) {
      throw new BadRequestException(
          "there is no column "
              + Literals.quote(column)
              + Suggestions.among(column, List.copyOf(indexes.keySet())));
    }
    return values[index];
  }

  public boolean isNull(String column) {
    return get(column) == null;
  }

  public boolean getBoolean(String column) {
    return present(column, Boolean.class);
  }

  public int getInt(String column) {
    return present(column, Integer.class);
  }

  /** A long, or an int. */
  public long getLong(String column) {
    Object value = get(column);
    return value instanceof Long wide
        ? wide
        : value instanceof Integer narrow ? (long) narrow : present(column, Long.class);
  }

  public float getFloat(String column) {
    return present(column, Float.class);
  }

  /** A double, or a float. */
  public double getDouble(String column) {
    Object value = get(column);
    return value instanceof Double wide
        ? wide
        : value instanceof Float narrow ? (double) narrow : present(column, Double.class);
  }

  public @Nullable String getString(String column) {
    return get(column, String.class);
  }

  public @Nullable BigDecimal getDecimal(String column) {
    return get(column, BigDecimal.class);
  }

  public @Nullable LocalDate getDate(String column) {
    return get(column, LocalDate.class);
  }

  public @Nullable Instant getTimestamp(String column) {
    return get(column, Instant.class);
  }

  public @Nullable LocalDateTime getDateTime(String column) {
    return get(column, LocalDateTime.class);
  }

  public @Nullable LocalTime getTime(String column) {
    return get(column, LocalTime.class);
  }

  public @Nullable UUID getUuid(String column) {
    return get(column, UUID.class);
  }

  public byte @Nullable [] getBytes(String column) {
    return get(column, byte[].class);
  }

  /** An array. Its elements have the classes that the getters return. */
  public @Nullable List<?> getList(String column) {
    return get(column, List.class);
  }

  /** A map; or a struct, by the names of its fields. */
  public @Nullable Map<?, ?> getMap(String column) {
    return get(column, Map.class);
  }

  /** The cells by the names of their columns, in order. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    indexes.forEach((name, index) -> cells.put(name, values[index]));
    return cells;
  }

  /** Rows are equal if their columns and cells are, whatever their numbers. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row
        && indexes.equals(row.indexes)
        && Objects.equals(comparable(toMap()), comparable(row.toMap()));
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(comparable(toMap()));
  }

  @Override
  public String toString() {
    return String.valueOf(comparable(toMap()));
  }

  /** A value with its bytes as hexadecimal text, since an array equals only itself. */
  private static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(comparable(key), comparable(element)));
      return copy;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Row::comparable).toList();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  private <T> @Nullable T get(String column, Class<T> type) {
    Object value = get(column);
    if (value != null && !type.isInstance(value)) {
      throw new BadRequestException(
          "the column "
              + column
              + " holds a "
              + (value instanceof List
                  ? "List"
                  : value instanceof Map ? "Map" : value.getClass().getSimpleName())
              + ", and no "
              + type.getSimpleName());
    }
    return type.cast(value);
  }

  private <T> T present(String column, Class<T> type) {
    T value = get(column, type);
    if (value == null) {
      throw new NullPointerException(
          "the column " + column + " is null in row " + number + "; ask isNull first");
    }
    return value;
  }
}
