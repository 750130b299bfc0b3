package dev.rowmill.internal.ddl;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides how the columns of a schema keep its foreign and unique keys, and how many rows its
 * tables can then have.
 */
final class KeyPlanner {
  private final Map<String, PlannedTable> tables;

  /** Each foreign key's columns, with the parent's. */
  private final Map<PlannedTable, List<Map<PlannedColumn, PlannedColumn>>> foreignKeys =
      new LinkedHashMap<>();

  KeyPlanner(Map<String, PlannedTable> tables) {
    this.tables = tables;
  }

  void plan() {
    tables.values().forEach(this::addReferences);
    foreignKeys.values().stream()
        .flatMap(List::stream)
        .forEach(key -> key.forEach(this::reconcile));
    tables
        .values()
        .forEach(table ->
            table.columns.values().stream()
                .filter(column -> column.source != null)
                .forEach(KeyPlanner::fitOrigin));
    tables.values().forEach(KeyPlanner::keepKeys);
    while (tables.values().stream().filter(KeyPlanner::limitRows).count() > 0) {
      // A table's limit can lower those of the tables that have a row for each of its own.
    }
  }

  /** The widest key of a column gives it its values. */
  private void addReferences(PlannedTable table) {
    List<Map<PlannedColumn, PlannedColumn>> keys = new ArrayList<>();
    for (SchemaTable.ForeignKey key : table.declared.foreignKeys) {
      PlannedTable parent = tables.get(key.parent());
      List<PlannedColumn> own = table.columns(key.columns()).orElse(List.of());
      List<PlannedColumn> theirs =
          parent == null
              ? List.of()
              : parent
                  .columns(
                      key.parentColumns().isEmpty()
                          ? parent.declared.primaryKey
                          : key.parentColumns())
                  .orElse(List.of());
      if (parent == null || own.isEmpty() || own.size() != theirs.size()) {
        table.draft.problem(
            "not honoured, since the files lack its table or Rowmill does not fill its columns: "
                + key);
      } else if (own.stream().noneMatch(column -> column.isAlwaysNull)) {
        Map<PlannedColumn, PlannedColumn> pairs = new LinkedHashMap<>();
        IntStream.range(0, own.size()).forEach(i -> pairs.put(own.get(i), theirs.get(i)));
        pairs.entrySet().removeIf(pair -> pair.getKey().equals(pair.getValue()) && own.size() == 1);
        keys.add(pairs);
        parent.isReferenced = true;
        theirs.forEach(column -> column.isRequired = true);
        // MySQL lets a key name columns that repeat, but a reference that is to differ needs them
        // not to.
        parent.declared.uniques.add(theirs.stream().map(column -> column.name).toList());
      }
    }
    keys.sort(Comparator.comparingInt(key -> -key.size()));
    for (Map<PlannedColumn, PlannedColumn> key : keys) {
      List<PlannedColumn> open =
          key.keySet().stream()
              .filter(column -> column.source == null && !column.equals(key.get(column)))
              .toList();
      open.forEach(column ->
          column.source = new PlannedColumn.Source(requireNonNull(key.get(column)), open.get(0)));
      if (open.size() > 1 && open.stream().anyMatch(column -> column.isRequired)) {
        open.forEach(column -> column.isRequired = true);
      }
    }
    foreignKeys.put(table, keys);
  }

  /**
   * A column that two keys share must fit the row of each. It does if it is the same in every row,
   * here and in both parents.
   */
  private void reconcile(PlannedColumn column, PlannedColumn parent) {
    List<PlannedColumn> lineage = column.lineage();
    PlannedColumn.Source source = column.source;
    boolean isSingle = isKey(parent);
    boolean isOwn =
        source != null
            && source.parent().equals(parent)
            && foreignKeys.getOrDefault(column.table, List.of()).stream()
                    .filter(key -> parent.equals(key.get(column)))
                    .map(Map::keySet)
                    .distinct()
                    .count()
                == 1;
    if (isOwn || (isSingle && lineage.contains(parent))) {
      return;
    }
    pin(column);
    if (!isSingle) {
      pin(parent);
    }
    PlannedColumn one = column.origin();
    PlannedColumn other = parent.origin();
    if (!one.equals(other) && !startAlike(one.allowed, other.allowed)) {
      column.table.draft.problem(
          "not honoured: "
              + column.name
              + " is to be in both "
              + one.table.name
              + " and "
              + other.table.name);
    }
    column.table.draft.remark(
        column.name + " is the same in every row, since two foreign keys share it");
  }

  private static boolean startAlike(Allowed one, Allowed other) {
    return Stream.of(one, other).allMatch(key -> key.type.kind().isInteger() && key.values == null)
        && ValueGuesses.firstOfSequence(one).compareTo(ValueGuesses.firstOfSequence(other)) == 0;
  }

  private static void pin(PlannedColumn column) {
    for (PlannedColumn next : column.lineage()) {
      PlannedColumn.Source source = next.source;
      if (source == null || isKey(source.parent())) {
        (source == null ? next : source.leader()).isConstant = true;
        return;
      }
    }
  }

  private static boolean isKey(PlannedColumn column) {
    return column.table.keys().contains(List.of(column.name));
  }

  /** The column that makes a key's values keeps to what each column that gets them allows. */
  private static void fitOrigin(PlannedColumn column) {
    PlannedColumn origin = column.origin();
    Allowed own = column.allowed;
    origin
        .narrowed(allowed -> {
          allowed.maxLength = Math.min(allowed.maxLength, own.maxLength);
          if (own.values != null) {
            allowed.keepOnly(own.values);
          }
          if (own.hasMin && allowed.isRange()) {
            allowed.atLeast(own.min, false);
          }
        })
        .ifPresentOrElse(
            allowed -> origin.allowed = allowed,
            () ->
                column.table.draft.problem(
                    "not honoured: the checks of "
                        + column.name
                        + " allow no value of "
                        + origin.table.name));
  }

  /** Shorter keys come first, since each keeps the longer ones that hold it. */
  private static void keepKeys(PlannedTable table) {
    for (List<String> names :
        table.keys().stream().sorted(Comparator.comparingInt(List::size)).toList()) {
      List<PlannedColumn> key =
          names.stream().flatMap(name -> table.column(name).stream()).toList();
      if (key.stream().anyMatch(column -> column.isAlwaysNull)) {
        continue;
      }
      key.forEach(column -> column.isRequired = true);
      if (!isKept(key) && !keep(table, key)) {
        table.draft.problem("not honoured: UNIQUE (" + String.join(", ", names) + ")");
      }
    }
    table.columns.values().stream()
        .filter(column -> column.isSerial && column.isFree())
        .forEach(column -> column.isDistinct = true);
  }

  private static boolean isKept(List<PlannedColumn> key) {
    return key.stream()
        .anyMatch(column ->
            (column.isDistinct && key.containsAll(withFollowers(column)))
                || (!column.table.uniqueList.isEmpty()
                    && key.containsAll(column.table.uniqueList)));
  }

  private static boolean keep(PlannedTable table, List<PlannedColumn> key) {
    Optional<PlannedColumn> widest =
        key.stream()
            .filter(PlannedColumn::isFree)
            .max(
                Comparator.comparing((PlannedColumn column) -> column.isSerial)
                    .thenComparingLong(column -> ValueGuesses.distinctValues(column.allowed)));
    List<PlannedColumn> listable =
        key.stream()
            .filter(column ->
                column.isFree()
                    || (isPicker(column)
                        && withFollowers(column).size() == 1
                        && isKey(requireNonNull(column.source).parent())))
            .toList();
    boolean isWideEnough =
        widest
            .filter(column -> ValueGuesses.distinctValues(column.allowed) >= table.rows)
            .isPresent();
    boolean prefersList =
        listable.stream().anyMatch(column -> column.source != null)
            && widest.filter(column -> column.isSerial).isEmpty()
            && combinations(listable) >= table.rows;
    Optional<PlannedColumn> picker =
        key.stream()
            .filter(column -> isPicker(column) && key.containsAll(withFollowers(column)))
            .max(
                Comparator.comparingLong(
                    column -> requireNonNull(column.source).parent().table.rows));
    if (listable.size() > 1
        && table.uniqueList.isEmpty()
        && (prefersList || (!isWideEnough && picker.isEmpty()))) {
      return table.uniqueList.addAll(listable);
    }
    // A column of the list can differ by itself as well, and then the list needs nothing more.
    Optional<PlannedColumn> chosen =
        (isWideEnough ? widest : picker.or(() -> widest))
            .or(() ->
                key.stream()
                    .filter(table.uniqueList::contains)
                    .filter(column -> valuesOf(column) >= table.rows)
                    .findFirst());
    chosen.ifPresent(column -> {
      column.isDistinct = true;
      if (table.uniqueList.contains(column)) {
        table.uniqueList.clear();
        keepKeys(table);
      }
    });
    return chosen.isPresent();
  }

  /** Whether a column picks its parent's row, and nothing yet says how. */
  private static boolean isPicker(PlannedColumn column) {
    return column.source != null
        && column.source.leader().equals(column)
        && !column.isConstant
        && !column.table.uniqueList.contains(column);
  }

  private static List<PlannedColumn> withFollowers(PlannedColumn leader) {
    return leader.table.columns.values().stream()
        .filter(column ->
            column.equals(leader)
                || (column.source != null && column.source.leader().equals(leader)))
        .toList();
  }

  private static double combinations(List<PlannedColumn> columns) {
    return columns.stream()
        .mapToDouble(column -> (double) valuesOf(column))
        .reduce(1, (a, b) -> a * b);
  }

  private static long valuesOf(PlannedColumn column) {
    return column.source != null
        ? column.source.parent().table.rows
        : ValueGuesses.distinctValues(column.allowed);
  }

  private static boolean limitRows(PlannedTable table) {
    boolean hasChanged =
        !table.uniqueList.isEmpty()
            && table.limitTo(
                (long) combinations(table.uniqueList), "its unique key has no more combinations");
    for (PlannedColumn column : table.columns.values()) {
      PlannedColumn.Source source = column.source;
      if (column.isDistinct) {
        hasChanged |=
            table.limitTo(
                valuesOf(column),
                source == null
                    ? column.name + " has no more values"
                    : "each needs another row of " + source.parent().table.name);
      }
      PlannedColumn origin = column.origin();
      if (source == null
          || !column.allowed.type.kind().isNumber()
          || !origin.isDistinct
          || origin.allowed.values != null) {
        continue;
      }
      long fitting =
          Math.max(
              1,
              column
                      .allowed
                      .max
                      .subtract(ValueGuesses.firstOfSequence(origin.allowed))
                      .min(BigDecimal.valueOf(Long.MAX_VALUE - 1))
                      .longValue()
                  + 1);
      if (source.parent().equals(origin)
          && isPicker(column)
          && !column.isDistinct
          && !origin.table.equals(table)) {
        column.reach = origin.table.rows > fitting ? fitting : 0;
      } else {
        hasChanged |=
            origin.table.limitTo(
                fitting, table.name + "." + column.name + " can hold no more of its keys");
      }
    }
    return hasChanged;
  }
}
