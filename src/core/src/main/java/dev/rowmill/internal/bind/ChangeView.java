package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.change.BatchPlaces;
import dev.rowmill.internal.graph.AtRows;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fields;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.spec.SortKey;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.View;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a table as its spec's {@link View} shows it: after some batches, or as their changes. */
final class ChangeView {
  private final Scope scope;
  private final View view;
  private final RowHistory rows;

  /** For each number of the view: its batch, and the row that it stands for. */
  private final Node batches;

  private final Node numbers;

  /** What that batch does to the row; in a table, which no batch is of, 0. */
  private final Node operations;

  /** Columns that pick the same parent row must keep one node for it. */
  private final Map<List<Node>, Node> moved = new HashMap<>();

  ChangeView(Scope scope) {
    this.scope = scope;
    view = scope.binder.spec.view();
    rows = scope.history();
    if (view.isChanges()) {
      BatchPlaces places = new BatchPlaces(rows.history, view);
      batches =
          Call.keys(
              Traits.SORTED,
              List.of(RowNumber.NODE),
              (in, out, count) -> places.batchesAt(in[0], out, count));
      numbers =
          Call.keys(
              Traits.NONE,
              List.of(RowNumber.NODE, batches),
              (in, out, count) -> places.rowsAt(in[0], in[1], out, count));
      operations = at(batches, rows.operations());
    } else {
      batches = Call.constant(view.last());
      numbers = RowNumber.NODE;
      operations = Call.constant(0);
    }
  }

  /** A mask that is null where the view has no row. */
  Node filter() {
    Node own =
        !view.isChanges()
            ? at(batches, rows.presence())
            : rows.history.touchesOldRows() ? Mask.where(operations, ~1L) : RowNumber.NODE;
    Node where = scope.filter();
    return Mask.of(own, where.isNullable() ? List.of(at(batches, where)) : List.of());
  }

  BoundTable table(Map<String, BoundColumn> written, @Nullable Node clock) {
    Table table = scope.table;
    // A total of any table can decide when the rows of this one are written.
    for (Table other : scope.binder.spec.tables()) {
      other.columns().forEach(scope.binder.scopeOf(other.name())::column);
    }
    scope.binder.binding(
        table.name() + ": changes",
        () -> {
          ChangeRules.checkTable(scope);
          ChangeRules.checkColumns(scope, written);
          return table;
        });
    // A row that is deleted is shown as it last was.
    Node after = earlierWhere(1L << RowHistory.DELETE);
    Map<String, BoundColumn> row = new LinkedHashMap<>(written);
    row.replaceAll((name, column) -> shown(column, after));
    return scope.binder.binding(
        table.name(),
        () ->
            BoundTable.of(
                scope,
                definition(),
                columns(written, row),
                filter(),
                view.isChanges() ? null : clock,
                messageKey(written, row)));
  }

  private Map<String, BoundColumn> columns(
      Map<String, BoundColumn> written, Map<String, BoundColumn> row) {
    Map<String, BoundColumn> columns = new LinkedHashMap<>();
    ChangeColumns added = new ChangeColumns(scope, operations, batches);
    if (view.isDebezium()) {
      written.values().forEach(BoundColumn::requireText);
      Node before = earlierWhere(1L << RowHistory.DELETE | 1L << RowHistory.UPDATE);
      return added.envelope(
          fields(written, written.keySet(), node -> at(before, node)),
          fields(row, row.keySet(), node -> node));
    }
    if (view.isChanges()) {
      columns.putAll(added.header());
    }
    columns.putAll(row);
    return columns;
  }

  /** Batches stay in their order. An event has none of the table's columns at its top. */
  private Table definition() {
    Table table = scope.table;
    if (view.isDebezium()) {
      return table.withPartitionBy(List.of()).withOrderBy(List.of());
    }
    return view.batches() < 2 || table.orderBy().isEmpty()
        ? table
        : table.withOrderBy(
            Stream.concat(Stream.of(new SortKey(View.BATCH, false)), table.orderBy().stream())
                .toList());
  }

  private @Nullable Node messageKey(
      Map<String, BoundColumn> written, Map<String, BoundColumn> row) {
    List<String> key = ChangeRules.keyOf(scope.table, written);
    if (key.isEmpty() || !(view.isChanges() || view.isDebezium())) {
      return null;
    }
    return key.size() == 1 && !view.isDebezium()
        ? requireNonNull(row.get(key.get(0))).node()
        : fields(row, key, node -> node);
  }

  /** A copy of a parent's changing value is no longer the value of its key. */
  private BoundColumn shown(BoundColumn column, Node asOf) {
    Keys keys = column.keys();
    KeySpace.Parent parent = column.parent().orElse(null);
    if (keys != null && parent != null) {
      keys =
          keys.space().values().readsBatch()
              ? null
              : keys.in(keys.space().withSize(scope.binder.rowsOf(parent.table())));
    }
    return column.withKeys(keys).map(node -> at(asOf, node));
  }

  /**
   * The batch before the view's for these operations, which are bits, and the view's own for the
   * others.
   */
  private Node earlierWhere(long wanted) {
    return !view.isChanges()
        ? batches
        : Call.keys(
            Traits.NONE,
            List.of(batches, operations),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = in[0][i] - ((wanted >>> in[1][i]) & 1);
              }
            });
  }

  /** A node of the table's rows as a function of the view's numbers. */
  private Node at(Node asOf, Node node) {
    return moved.computeIfAbsent(
        List.of(asOf, node),
        unused ->
            AtRows.asOf(asOf, numbers.equals(RowNumber.NODE) ? node : new AtRows(numbers, node)));
  }

  private static Node fields(
      Map<String, BoundColumn> columns, Collection<String> names, UnaryOperator<Node> move) {
    Map<String, Node> fields = new LinkedHashMap<>();
    names.forEach(name -> fields.put(name, move.apply(requireNonNull(columns.get(name)).node())));
    return new Fields(fields);
  }
}
