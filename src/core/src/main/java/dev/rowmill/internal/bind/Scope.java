package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Cases;
import dev.rowmill.internal.expr.Expressions;
import dev.rowmill.internal.graph.AtRows;
import dev.rowmill.internal.graph.BatchNumber;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Guarded;
import dev.rowmill.internal.graph.Inherited;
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
   * In a scope of elements or of an update, each node of the row around it that it uses, with the
   * node that brings it in.
   */
  private final @Nullable Map<Node, Node> repeated;

  /** Whether its numbers are those by which an update draws a column again. */
  private final boolean redraws;

  /** In a case, the masks of the rows that take it. */
  private final List<Node> live;

  private final Map<String, BoundColumn> bound = new HashMap<>();
  private Fold.@Nullable Stretches siblings;
  private @Nullable Node ownFilter;
  private @Nullable Combination combination;
  private @Nullable Ancestry ancestry;
  private @Nullable EventTimes eventTimes;
  private @Nullable Duplicates duplicates;
  private @Nullable RowHistory history;
  private @Nullable Set<String> redrawn;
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
        false,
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
      boolean redraws,
      List<Node> live) {
    this.redraws = redraws;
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
    return new Scope(
        binder, table, pathOf(column), bitsOf(column), fields, this, null, false, live);
  }

  /**
   * The scope of a case of one of this scope's columns, which the rows take where the masks are
   * present.
   */
  Scope branch(Column column, List<Node> masks) {
    return new Scope(
        binder, table, pathOf(column), bitsOf(column), List.of(), this, null, false, masks);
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
        false,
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
    return (repeated != null && !redraws) || (outer != null && outer.isInCollection());
  }

  /** Inside a column that an update draws again, numbers are random too. */
  boolean isRedrawn() {
    return redraws || (outer != null && outer.isRedrawn());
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
      if (owner.isRedrawn()) {
        throw new BadRequestException(
            "in a column that is updated, an array or map cannot read this field; make the field a hidden column of the table");
      }
      Node again = new Reference(from(owner, RowNumber.NODE), Long.MAX_VALUE, node);
      return node.readsBatch() ? AtRows.asOf(from(owner, BatchNumber.NODE), again) : again;
    }
    if (repeated != null && !redraws && !(node.shape() instanceof ScalarVector)) {
      throw new BadRequestException(
          "an array, map or struct cannot be read from a collection deeper inside its own");
    }
    Node around = requireNonNull(outer).from(owner, node);
    return repeated == null
        ? around
        : repeated.computeIfAbsent(around, redraws ? Inherited::new : Repeat::new);
  }

  /**
   * A node of this scope that reads another row, with the values that it had when this one was last
   * written.
   */
  Node copied(Node node) {
    return node.readsBatch() ? AtRows.asOf(from(tableScope(), history().written()), node) : node;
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
              pathOf(column),
              () ->
                  isTable() && redrawnColumns().contains(column.name())
                      ? bindRedrawn(column)
                      : new ColumnBinder(this, column, combined, null).bind());
      bound.put(column.name(), known);
    }
    return known;
  }

  /** The names of the table's columns that an update draws again; none in the graph of the base. */
  Set<String> redrawnColumns() {
    if (redrawn == null) {
      redrawn =
          !binder.isChanging
              ? Set.of()
              : binder.binding(table.name() + ": changes", () -> ChangeRules.redrawn(tableScope()));
    }
    return redrawn;
  }

  /**
   * Until a row's first update its numbers are the row's own, so the values are those of the base.
   */
  private BoundColumn bindRedrawn(Column column) {
    Scope update =
        new Scope(
            binder, table, path, bits, List.of(), this, new LinkedHashMap<>(), true, List.of());
    BoundColumn drawn = new ColumnBinder(update, column, Combination.NONE, null).bind();
    return drawn.map(node -> AtRows.redrawn(history().draws(), update.repeatedNodes(), node));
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
              path + ": where",
              () -> {
                Node condition = Expressions.bind(where, calls, row);
                if (condition.readsBatch()) {
                  throw new BadRequestException(
                      "it reads values that changes alter, so a row could cease to meet it; keep those out of changes, or out of this condition");
                }
                return Cases.whereTrue(calls, condition);
              });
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
   * A mask that is null in the rows which a parent's totals skip: those left out or deleted, and
   * duplicates.
   */
  Node counted() {
    return Mask.of(ownFilter(), List.of(duplicates().originals(), history().ownPresence()));
  }

  /** The rows that changes name may have been deleted since. */
  Node filterOfReferenced() {
    return binder.isChanging && !binder.spec.view().isChanges()
        ? new ChangeView(this).filter()
        : filter();
  }

  RowHistory history() {
    if (history == null) {
      history = outer == null ? new RowHistory(this) : outer.history();
    }
    return history;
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
      Node filter = filter();
      boundTable =
          binder.isChanging
              ? new ChangeView(this).table(written, clock)
              : binder.binding(
                  path, () -> BoundTable.of(this, table, written, filter, clock, null));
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
