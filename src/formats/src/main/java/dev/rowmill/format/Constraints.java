package dev.rowmill.format;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Guarantees;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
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

  private final Map<String, TableGenerator> tables = new HashMap<>();

  Constraints(List<TableGenerator> written) {
    written.forEach(table -> tables.put(table.selection().tableName(), table));
  }

  /** The table's unique list, or else its first column that is unique and never null. */
  Optional<List<String>> primaryKey(TableGenerator table) {
    return keys(table).stream()
        .filter(
            key ->
                key.stream()
                    .noneMatch(name -> requireNonNull(table.columns().get(name)).isNullable()))
        .findFirst();
  }

  List<List<String>> otherKeys(TableGenerator table) {
    Optional<List<String>> primary = primaryKey(table);
    return keys(table).stream().filter(key -> !primary.equals(Optional.of(key))).toList();
  }

  /**
   * For each set of references that name one parent row and have no orphans, each of the parent's
   * keys that they cover.
   */
  List<ForeignKey> foreignKeys(TableGenerator child) {
    Table table = child.selection().table();
    Map<List<String>, Map<String, String>> byParentRow = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      if (!column.hidden()
          && column.values() instanceof Values.Reference reference
          && reference.orphans() == 0
          && isWhole(reference.table())) {
        byParentRow
            .computeIfAbsent(
                List.of(reference.table(), leaderOf(child.selection().spec(), table, column)),
                unused -> new HashMap<>())
            .putIfAbsent(reference.column(), column.name());
      }
    }
    List<ForeignKey> found = new ArrayList<>();
    byParentRow.forEach(
        (row, columns) -> {
          for (List<String> key : keys(requireNonNull(tables.get(row.get(0))))) {
            if (columns.keySet().containsAll(key)) {
              found.add(
                  new ForeignKey(
                      key.stream().map(name -> requireNonNull(columns.get(name))).toList(),
                      row.get(0),
                      key));
            }
          }
        });
    return found;
  }

  private boolean isWhole(String name) {
    TableGenerator table = tables.get(name);
    return table != null
        && table.selection().rows().equals(RowRange.allOf(table.selection().table()));
  }

  /** The column that picks the parent's row; nothing, for a row's own ancestor. */
  private static String leaderOf(Spec spec, Table table, Column column) {
    while (column.values() instanceof Values.Chosen chosen
        && chosen.distribution() instanceof Distribution.Follows follows) {
      column = table.column(follows.column());
    }
    return Guarantees.isOwnAncestor(spec, table, column.values()) ? "" : column.name();
  }

  private static List<List<String>> keys(TableGenerator written) {
    Table table = written.selection().table();
    Stream<List<String>> single =
        table.columns().stream()
            .filter(column -> Guarantees.isDistinct(written.selection().spec(), table, column))
            .map(column -> List.of(column.name()));
    return Stream.concat(Stream.of(table.unique()), single)
        .distinct()
        .filter(key -> !key.isEmpty() && key.size() <= MAX_KEY_COLUMNS)
        .filter(key -> written.columns().keySet().containsAll(key))
        .filter(
            key ->
                key.stream()
                        .mapToLong(name -> keyBytes(requireNonNull(written.columns().get(name))))
                        .sum()
                    <= MAX_KEY_BYTES)
        .toList();
  }

  /** Faker text is far shorter than its limit. */
  private static long keyBytes(Vector vector) {
    return vector instanceof TextVector text
            && text.wording().sources().stream()
                .anyMatch(source -> source.domain() instanceof Domain.Faked)
        ? 0
        : vector.maxBytes();
  }
}
