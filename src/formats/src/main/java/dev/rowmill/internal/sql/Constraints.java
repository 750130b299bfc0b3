package dev.rowmill.internal.sql;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The keys that a spec guarantees among some of its tables, as far as their written columns show
 * them.
 */
final class Constraints {
  /** PostgreSQL's index holds about 2,700 bytes of a row. */
  private static final int MAX_KEY_BYTES = 2000;

  private static final int MAX_KEY_COLUMNS = 32;

  record ForeignKey(List<String> columns, String parent, List<String> parentColumns) {}

  private final Map<String, TableSlice> tables = new HashMap<>();

  Constraints(List<TableSlice> written) {
    written.forEach(table -> tables.put(table.name(), table));
  }

  /** The table's unique list, or else its first column that is unique and never null. */
  Optional<List<String>> primaryKey(TableSlice table) {
    return keys(table).stream()
        .filter(key ->
            key.stream().noneMatch(name -> requireNonNull(table.columns().get(name)).isNullable()))
        .findFirst();
  }

  List<List<String>> otherKeys(TableSlice table) {
    Optional<List<String>> primary = primaryKey(table);
    return keys(table).stream().filter(key -> !primary.equals(Optional.of(key))).toList();
  }

  /**
   * For each set of references that name one parent row and have no orphans, each of the parent's
   * keys that they cover.
   */
  List<ForeignKey> foreignKeys(TableSlice child) {
    Map<List<Object>, Map<String, String>> byParentRow = new LinkedHashMap<>();
    for (BoundColumn column : child.table().columns().values()) {
      column
          .parent()
          .map(KeySpace.Parent::reference)
          .filter(reference -> reference.orphans() == 0 && isWhole(reference.table()))
          .ifPresent(reference ->
              byParentRow
                  .computeIfAbsent(
                      List.of(reference.table(), requireNonNull(column.keys()).node()),
                      unused -> new HashMap<>())
                  .putIfAbsent(reference.column(), column.name()));
    }
    List<ForeignKey> found = new ArrayList<>();
    byParentRow.forEach((row, columns) -> {
      String parent = (String) row.get(0);
      for (List<String> key : keys(requireNonNull(tables.get(parent)))) {
        if (columns.keySet().containsAll(key)) {
          found.add(
              new ForeignKey(
                  key.stream().map(name -> requireNonNull(columns.get(name))).toList(),
                  parent,
                  key));
        }
      }
    });
    return found;
  }

  private boolean isWhole(String name) {
    TableSlice table = tables.get(name);
    return table != null && table.rows().equals(RowRange.allOf(table.spec().spec(), name));
  }

  private static List<List<String>> keys(TableSlice written) {
    Table table = written.table().definition();
    if (table.duplicates() > 0) {
      return List.of();
    }
    Stream<List<String>> single =
        written.table().columns().values().stream()
            .filter(column -> column.node().traits().isDistinct())
            .map(column -> List.of(column.name()));
    return Stream.concat(Stream.of(table.unique()), single)
        .distinct()
        .filter(key -> !key.isEmpty() && key.size() <= MAX_KEY_COLUMNS)
        .filter(key -> written.columns().keySet().containsAll(key))
        .filter(key ->
            key.stream()
                    .mapToLong(name -> keyBytes(requireNonNull(written.columns().get(name))))
                    .sum()
                <= MAX_KEY_BYTES)
        .toList();
  }

  /** Faker text is far shorter than its limit. */
  private static long keyBytes(Vector vector) {
    return vector instanceof TextVector text && text.profile().isFaked() ? 0 : vector.maxBytes();
  }
}
