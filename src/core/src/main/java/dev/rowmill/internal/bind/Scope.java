package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Cases;
import dev.rowmill.internal.expr.Expressions;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Guarded;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.Repeat;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table, of a struct or of a collection's elements. It binds each when it is first
 * asked for, and finds what a name means.
 */
final class Scope {
  /** A column, and the scope that it is in. */
  record Found(Scope scope, BoundColumn column) {}

  final Binder binder;
  final Table table;
  private final String path;
  private final RandomBits bits;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  /** Where a name that is not among the columns is looked for. */
  private final @Nullable Scope outer;

  /**
   * In a scope of elements, each node of the row around them that they use, with its {@link
   * Repeat}.
   */
  private final @Nullable Map<Node, Node> repeated;

  /** In a case, the masks of the rows that take it. */
  private final List<Node> live;

  private final Map<String, BoundColumn> bound = new HashMap<>();
  private Fold.@Nullable Stretches siblings;
  private @Nullable Node ownFilter;
  private @Nullable Combination combination;
  private @Nullable Ancestry ancestry;
  private @Nullable EventTimes eventTimes;
  private @Nullable Duplicates duplicates;
  private @Nullable BoundTable boundTable;
  private @Nullable BoundTable tableInPartitions;

  Scope(Binder binder, Table table) {
    this(
        binder,
        table,
        table.name(),
        RandomBits.of(binder.spec.seed()).fork(table.name()),
        table.columns(),
        null,
        null,
        List.of());
  }

  private Scope(
      Binder binder,
      Table table,
      String path,
      RandomBits bits,
      List<Column> columns,
      @Nullable Scope outer,
      @Nullable Map<Node, Node> repeated,
      List<Node> live) {
    this.live = live;
    this.binder = binder;
    this.table = table;
    this.path = path;
    this.bits = bits;
    columns.forEach(column -> this.columns.put(column.name(), column));
    this.outer = outer;
    this.repeated = repeated;
  }

  /** The scope of the fields of one of this scope's columns. */
  Scope struct(Column column, List<Column> fields) {
    return new Scope(binder, table, pathOf(column), bitsOf(column), fields, this, null, live);
  }

  /**
   * The scope of a case of one of this scope's columns, which the rows take where the masks are
   * present.
   */
  Scope branch(Column column, List<Node> masks) {
    return new Scope(binder, table, pathOf(column), bitsOf(column), List.of(), this, null, masks);
  }

  List<Node> live() {
    return live;
  }

  /** The scope of the elements of one of this scope's columns. */
  Scope elements(Column column) {
    return new Scope(
        binder,
        table,
        pathOf(column),
        bitsOf(column),
        List.of(),
        this,
        new LinkedHashMap<>(),
        List.of());
  }

  RandomBits bits() {
    return bits;
  }

  String pathOf(Column column) {
    return path + "." + column.name();
  }

  RandomBits bitsOf(Column column) {
    return bits.fork(column.name());
  }

  boolean isTable() {
    return outer == null;
  }

  /** Inside a collection, numbers are random and not the table's rows. */
  boolean isInCollection() {
    return repeated != null || (outer != null && outer.isInCollection());
  }

  Set<Node> repeatedNodes() {
    return requireNonNull(repeated).keySet();
  }

  Scope tableScope() {
    return outer == null ? this : outer.tableScope();
  }

  /** A node of a scope around this one, as a function of this one's numbers. */
  Node from(Scope owner, Node node) {
    if (owner.equals(this)) {
      return node;
    }
    if (isInCollection()
        && !owner.isInCollection()
        && (!(node.shape() instanceof ScalarVector) || new Footprint(List.of(node)).mayFail())) {
      // It is made for each element, since it must not fail in a row that has none, and only
      // scalars are repeated.
      return new Reference(from(owner, RowNumber.NODE), Long.MAX_VALUE, node);
    }
    if (repeated != null && !(node.shape() instanceof ScalarVector)) {
      throw new BadRequestException(
          "an array, map or struct cannot be read from a collection deeper inside its own");
    }
    Node around = requireNonNull(outer).from(owner, node);
    return repeated == null ? around : repeated.computeIfAbsent(around, Repeat::new);
  }

  BoundColumn column(Column column) {
    // The combination may bind its members, so it comes before the look at those that are bound.
    Combination combined =
        isTable() && table.unique().contains(column.name()) && Combination.mayDecide(column)
            ? combination()
            : Combination.NONE;
    BoundColumn known = bound.get(column.name());
    if (known == null) {
      known =
          binder.binding(
              pathOf(column), () -> new ColumnBinder(this, column, combined, null).bind());
      bound.put(column.name(), known);
    }
    return known;
  }

  /** The columns of this scope and of those around it, as the spec has them. */
  Stream<Column> definitions() {
    return Stream.concat(
        columns.values().stream(), outer == null ? Stream.empty() : outer.definitions());
  }

  /** The written columns by name, in order. */
  Map<String, BoundColumn> writtenColumns() {
    Map<String, BoundColumn> written = new LinkedHashMap<>();
    columns.values().stream()
        .filter(column -> !column.hidden())
        .forEach(column -> written.put(column.name(), column(column)));
    return Collections.unmodifiableMap(written);
  }

  /**
   * A column of this scope, or else of one around it. One in another case will do, unless the case
   * counts.
   */
  Found find(String name, boolean caseCounts) {
    return lookUp(name, caseCounts).orElseThrow(() -> noColumn(name));
  }

  BadRequestException noColumn(String name) {
    return Suggestions.noColumn(name, table.name(), table.columns());
  }

  Optional<Found> lookUp(String name, boolean caseCounts) {
    Column column = columns.get(name);
    if (column == null && !caseCounts) {
      column =
          columns.values().stream()
              .filter(other -> other.name().equalsIgnoreCase(name))
              .findFirst()
              .orElse(null);
    }
    if (column != null) {
      return Optional.of(new Found(this, column(column)));
    }
    return outer == null ? Optional.empty() : outer.lookUp(name, caseCounts);
  }

  /**
   * For each of a table's rows, those of its parent up to itself; with no parent, those of the
   * table.
   */
  Fold.Stretches siblings() {
    if (siblings == null) {
      siblings = Ancestry.siblings(this);
    }
    return siblings;
  }

  /** A mask that is null in the rows which the table's own condition leaves out. */
  Node ownFilter() {
    String where = table.where();
    if (ownFilter == null && where != null) {
      Calls calls = new Calls(path + ": where", false, binder.calls, List.of());
      RowView row =
          new RowView(
              this, bits.fork("").fork("where"), (source, atOtherRows) -> source.requireText());
      ownFilter =
          binder.binding(
              path + ": where", () -> Cases.whereTrue(calls, Expressions.bind(where, calls, row)));
    }
    return ownFilter == null ? RowNumber.NODE : ownFilter;
  }

  /**
   * A mask that is null in the rows which are left out, by the table's condition or by an
   * ancestor's row.
   */
  Node filter() {
    return duplicates().repeat(filterOfOriginals());
  }

  /**
   * A mask that is null in the rows which a parent's totals skip: those left out, and duplicates.
   */
  Node counted() {
    return Mask.of(ownFilter(), List.of(duplicates().originals()));
  }

  /** A duplicate has no children of its own. */
  private Node filterOfOriginals() {
    if (!(table.growth() instanceof Growth.PerParent per) || filtered().isEmpty()) {
      return ownFilter();
    }
    Scope parent = binder.scopeOf(per.parent());
    Node kept = Mask.of(parent.filterOfOriginals(), List.of(parent.duplicates().originals()));
    List<Node> ofParent =
        kept.isNullable()
            ? List.of(new Reference(ancestry().ancestors(1), Long.MAX_VALUE, kept))
            : List.of();
    return Mask.of(Guarded.of(ownFilter(), ofParent), ofParent);
  }

  /**
   * The nearest of this table and its ancestors that leaves rows out: by a condition, or for an
   * ancestor by duplicates.
   */
  Optional<Table> filtered() {
    return Stream.concat(
            Stream.of(table),
            Ancestry.all(this).stream().map(per -> binder.spec.table(per.parent())))
        .filter(one ->
            one.where() != null || (one.duplicates() > 0 && !one.name().equals(table.name())))
        .findFirst();
  }

  Duplicates duplicates() {
    if (duplicates == null) {
      duplicates = new Duplicates(table.duplicates(), bits);
    }
    return duplicates;
  }

  EventTimes eventTimes() {
    if (eventTimes == null) {
      eventTimes =
          new EventTimes(
              this,
              timeline()
                  .orElseThrow(() ->
                      new BadRequestException(
                          "a clock needs a rate for its table, as in rate: 1000")));
    }
    return eventTimes;
  }

  boolean isEndless() {
    return Timeline.isEndless(binder.spec, table.name());
  }

  Ancestry ancestry() {
    if (ancestry == null) {
      ancestry = outer == null ? new Ancestry(this) : outer.ancestry();
    }
    return ancestry;
  }

  Combination combination() {
    if (combination == null) {
      // While it is bound it decides no keys, which is right if one of its members is distinct
      // alone.
      combination = Combination.NONE;
      Combination made = null;
      try {
        made = binder.binding(path, () -> Combination.of(this));
      } finally {
        combination = made;
      }
    }
    return requireNonNull(combination);
  }

  BoundTable boundTable() {
    if (boundTable == null) {
      Map<String, BoundColumn> written = new LinkedHashMap<>(writtenColumns());
      written.replaceAll(
          (name, column) -> binder.binding(column.path(), () -> duplicates().repeat(column)));
      binder.binding(path + ": rate", this::timeline);
      Node clock =
          EventTimes.clocksOf(table)
              .findFirst()
              .map(first -> duplicates().repeat(column(first).node()))
              .orElse(null);
      Combination.check(this);
      LayoutKeys.check(this, written);
      Map<String, Vector> schema = new LinkedHashMap<>();
      written.forEach((name, column) -> schema.put(name, column.node().shape()));
      Node filter = filter();
      Footprint footprint =
          binder.binding(
              path,
              () ->
                  new Footprint(
                      Stream.concat(
                              written.values().stream().map(BoundColumn::node),
                              Stream.concat(Stream.of(filter), Stream.ofNullable(clock)))
                          .toList()));
      boundTable =
          new BoundTable(
              table,
              Collections.unmodifiableMap(written),
              Collections.unmodifiableMap(schema),
              filter,
              footprint,
              written.values().stream().flatMap(column -> column.lines().stream()).toList(),
              bits,
              clock,
              duplicates());
    }
    return boundTable;
  }

  BoundTable tableInPartitions() {
    if (tableInPartitions == null) {
      tableInPartitions = boundTable().withoutPartitionColumns();
    }
    return tableInPartitions;
  }

  private Optional<Timeline> timeline() {
    if (table.rate() != null
        && table.growth() instanceof Growth.PerParent per
        && Timeline.of(binder.spec, per.parent()).isPresent()) {
      throw new BadRequestException(
          "each row comes with its row of " + per.parent() + ", so it has no rate of its own");
    }
    return Timeline.of(binder.spec, table.name());
  }
}
