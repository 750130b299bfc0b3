package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table, of a struct or of a collection's elements, evaluated at one list of row
 * numbers. Each is made when it is first asked for, and once. A reference is the parent's scope at
 * its keys, so it costs what the parent's column does.
 */
final class Scope {
  /** A column, and the scope that it is in. */
  record Found(Scope scope, Column column) {
    Vector vector() {
      return scope.vector(column);
    }
  }

  private final Assembly assembly;
  private final Table table;
  private final String path;
  private final RandomBits bits;
  private final List<Column> columns;
  private final Rows rows;

  /** Inside a collection, numbers are random and not the table's rows. */
  private final boolean inCollection;

  /** Where a name that is not among the columns is looked for. */
  private final @Nullable Supplier<Scope> outer;

  private @Nullable Family family;
  private @Nullable Combination combination;
  private final Map<String, Keys> keys = new HashMap<>();
  private final Map<String, Vector> vectors = new HashMap<>();

  private Scope(
      Assembly assembly,
      Table table,
      String path,
      RandomBits bits,
      List<Column> columns,
      Rows rows,
      boolean inCollection,
      @Nullable Supplier<Scope> outer) {
    this.assembly = assembly;
    this.table = table;
    this.path = path;
    this.bits = bits;
    this.columns = columns;
    this.rows = rows;
    this.inCollection = inCollection;
    this.outer = outer;
  }

  static Scope of(Assembly assembly, Table table, Rows rows) {
    return new Scope(
        assembly,
        table,
        table.name(),
        assembly.spec().bitsOf(table),
        table.columns(),
        rows,
        false,
        null);
  }

  /** The fields of one of this scope's columns. */
  Scope struct(Column column, List<Column> fields) {
    return new Scope(
        assembly, table, pathOf(column), bitsOf(column), fields, rows, inCollection, () -> this);
  }

  /**
   * The elements of one of this scope's columns. {@code spread} repeats each cell's number for its
   * elements.
   */
  Scope elements(Column column, Rows elementRows, UnaryOperator<Rows> spread) {
    return new Scope(
        assembly,
        table,
        pathOf(column),
        bitsOf(column),
        List.of(),
        elementRows,
        true,
        once(() -> at(spread)));
  }

  Assembly assembly() {
    return assembly;
  }

  Steps steps() {
    return assembly.steps();
  }

  Table table() {
    return table;
  }

  Rows rows() {
    return rows;
  }

  boolean isInCollection() {
    return inCollection;
  }

  String pathOf(Column column) {
    return path + "." + column.name();
  }

  RandomBits bitsOf(Column column) {
    return bits.fork(column.name());
  }

  /** The written columns by name, in order. */
  Map<String, Vector> visible(Function<Column, Vector> maker) {
    Map<String, Vector> visible = new LinkedHashMap<>();
    columns.stream()
        .filter(column -> !column.hidden())
        .forEach(column -> visible.put(column.name(), maker.apply(column)));
    return visible;
  }

  Vector vector(Column column) {
    return once(vectors, column, "v", () -> ColumnMaker.make(this, column));
  }

  Keys keys(Column column) {
    return keys(column, sampler -> sampler);
  }

  /** {@code refine} may wrap the column's sampler. */
  Keys keys(Column column, UnaryOperator<KeySampler> refine) {
    return once(keys, column, "k", () -> new KeyPicker(this, column).pick(refine));
  }

  /** A column of this scope, or else of the one around it. */
  Found find(String name) {
    Column column = assembly.resources().byName(columns).get(name);
    if (column != null) {
      return new Found(this, column);
    }
    if (outer == null) {
      throw Column.missing(name, path, columns);
    }
    return outer.get().find(name);
  }

  Optional<String> nameIgnoringCase(String name) {
    if (assembly.resources().byName(columns).containsKey(name)) {
      return Optional.of(name);
    }
    return columns.stream()
        .map(Column::name)
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .or(() -> outer == null ? Optional.empty() : outer.get().nameIgnoringCase(name));
  }

  Family family() {
    if (family == null) {
      family = outer != null ? outer.get().family() : Family.of(this);
    }
    return family;
  }

  /** That of a column which takes its keys from the table's unique list. */
  Optional<KeySampler> combinedSampler(Column column) {
    return path.equals(table.name()) && table.unique().contains(column.name())
        ? combination().samplerOf(column)
        : Optional.empty();
  }

  Combination combination() {
    if (combination == null) {
      combination = assembly.making(path, "u", () -> new Combination(this));
    }
    return combination;
  }

  private <T> T once(Map<String, T> made, Column column, String part, Supplier<T> maker) {
    T result = made.get(column.name());
    if (result == null) {
      result = assembly.making(pathOf(column), part, maker);
      made.put(column.name(), result);
    }
    return result;
  }

  /** The same columns, and those around them, at each element of a collection. */
  private Scope at(UnaryOperator<Rows> spread) {
    return new Scope(
        assembly,
        table,
        path,
        bits,
        columns,
        spread.apply(rows),
        inCollection,
        outer == null ? null : once(() -> outer.get().at(spread)));
  }

  private static Supplier<Scope> once(Supplier<Scope> maker) {
    List<Scope> made = new ArrayList<>();
    return () -> {
      if (made.isEmpty()) {
        made.add(maker.get());
      }
      return made.get(0);
    };
  }
}
