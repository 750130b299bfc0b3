package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.change.History;
import dev.rowmill.internal.change.Lineage;
import dev.rowmill.internal.change.Writes;
import dev.rowmill.internal.graph.BatchNumber;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that tell of each row of a table when it was inserted and written, and whether it is
 * there. Those that read the batch are only for a spec that {@link Binder#isChanging}.
 */
final class RowHistory {
  /** What a batch does to a row, as {@link #operations} gives it; 0 for nothing. */
  static final long INSERT = 1;

  static final long UPDATE = 2;
  static final long DELETE = 3;

  final History history;
  private final Scope scope;
  private final Node births;
  private final Node updates;
  private final Node draws;
  private final Node drawnIn;
  private final Node written;
  private @Nullable Node ownPresence;

  /**
   * The children that totals are over, and whether their values move those. It is whole only once
   * all columns are bound, so kernels read it.
   */
  private final Map<RowHistory, Boolean> totalled = new LinkedHashMap<>();

  RowHistory(Scope scope) {
    this.scope = scope;
    history = History.of(scope.binder.spec, scope.table.name());
    births =
        Call.keys(
            Traits.SORTED,
            List.of(RowNumber.NODE),
            (in, out, count) -> history.births(in[0], out, count));
    updates =
        Call.keys(
            Traits.NONE,
            List.of(RowNumber.NODE, births, BatchNumber.NODE),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = history.lastUpdate(in[0][i], (int) in[1][i], (int) in[2][i]);
              }
            });
    RandomBits bits = scope.bits().fork("").fork("changes").fork("draws");
    draws =
        Call.keys(
            Traits.NONE,
            List.of(RowNumber.NODE, updates),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                long isUpdated = -in[1][i] >> 63;
                out[i] =
                    (in[0][i] & ~isUpdated)
                        | ((RandomBits.redraw(bits.at(in[0][i]) + in[1][i]) >>> 1) & isUpdated);
              }
            });
    drawnIn =
        scope.table.changes().update() == 0
            ? births
            : Call.keys(
                Traits.NONE,
                List.of(births, updates),
                (in, out, count) -> {
                  for (int i = 0; i < count; i++) {
                    out[i] = Math.max((int) in[0][i], (int) in[1][i]);
                  }
                });
    written = history.hasChangingDescendants() ? lastWrites() : drawnIn;
  }

  /** The batch that inserts each row, or 0. */
  Node births() {
    return births;
  }

  /** The numbers by which an updated column draws: the row's own, until its first update. */
  Node draws() {
    return draws;
  }

  /** The batch in which each row last drew its updated columns. */
  Node drawnIn() {
    return drawnIn;
  }

  /** The batch in which each row was last written. */
  Node written() {
    return written;
  }

  boolean hasInserts() {
    return history.rows() > scope.table.rows();
  }

  /** Whether a batch can update a row. It is known once all columns are bound. */
  boolean isUpdated() {
    return scope.table.changes().update() > 0 || followsChildren();
  }

  boolean followsChildren() {
    return !totalled.isEmpty();
  }

  /** Ends the refusal of keys that the base has enough of, and its inserts have not. */
  String insertsRemedy() {
    return "; that is with the inserts up to batch "
        + scope.binder.spec.view().last()
        + ", so allow more values, or insert fewer rows";
  }

  /** Notes that a total here is over these children. */
  void addTotalOver(RowHistory children, boolean readsChangingValues) {
    if (readsChangingValues || children.history.deletes()) {
      totalled.merge(children, readsChangingValues, Boolean::logicalOr);
    }
  }

  /**
   * A mask that is null in the rows which the table itself has deleted. In the base it is too,
   * though in none, so that totals have the same type there.
   */
  Node ownPresence() {
    if (ownPresence == null) {
      ownPresence =
          !history.deletes()
              ? RowNumber.NODE
              : whereAlive(
                  scope.binder.isChanging
                      ? fates(List.of(scope.table))
                      : Call.constant(History.ALIVE));
    }
    return ownPresence;
  }

  /** A mask that is null in the rows which are deleted, by themselves or with an ancestor. */
  Node presence() {
    return history.losesRows()
        ? whereAlive(fates(Lineage.of(scope.binder.spec, scope.table)))
        : RowNumber.NODE;
  }

  /** What the batch does to each row that there has been by its end. */
  Node operations() {
    Node fates = fates(Lineage.of(scope.binder.spec, scope.table));

    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(births, fates, BatchNumber.NODE),
        (frame, out) -> {
          Writes writes = newWrites();
          long[] rows = frame.numbers().unscaled();
          long[] born = frame.longs(births);
          long[] fate = frame.longs(fates);
          long[] batches = frame.longs(BatchNumber.NODE);
          long[] operations = ((NumberVector) out).unscaled();
          boolean isRewritten = isUpdated();
          return count -> {
            if (isRewritten) {
              writes.writtenIn(rows, born, batches, operations, count);
            } else {
              Arrays.fill(operations, 0, count, 0);
            }
            for (int i = 0; i < count; i++) {
              long isNew = (batches[i] - born[i] - 1) >>> 63;
              long isThere = fate[i] >>> 1;
              long old = (UPDATE & operations[i] & -isThere) | (DELETE & -(fate[i] & ~isThere & 1));
              operations[i] = (INSERT & -isNew) | (old & (isNew - 1));
            }
          };
        });
  }

  private Node lastWrites() {
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(births, BatchNumber.NODE),
        (frame, out) -> {
          Writes writes = newWrites();
          long[] rows = frame.numbers().unscaled();
          long[] born = frame.longs(births);
          long[] batches = frame.longs(BatchNumber.NODE);
          return count -> {
            for (int i = 0; i < count; i++) {
              ((NumberVector) out).unscaled()[i] =
                  writes.last(rows[i], (int) born[i], (int) batches[i]);
            }
          };
        });
  }

  private Writes newWrites() {
    List<Writes.Children> children = new ArrayList<>();
    totalled.forEach((table, readsValues) ->
        children.add(new Writes.Children(table.history, readsValues ? table.newWrites() : null)));
    return new Writes(history, children);
  }

  /**
   * The worst {@link History#fate} of each row and of its ancestors, in the table and those above
   * it. All are of one age.
   */
  private Node fates(List<Table> lineage) {
    List<Node> inputs = new ArrayList<>(List.of(births, BatchNumber.NODE));
    List<History> deleting = new ArrayList<>();
    for (int generation = 0; generation < lineage.size(); generation++) {
      History own = scope.binder.scopeOf(lineage.get(generation).name()).history().history;
      if (own.deletes()) {
        deleting.add(own);
        inputs.add(generation == 0 ? RowNumber.NODE : scope.ancestry().ancestors(generation));
      }
    }
    return Call.keys(
        Traits.NONE,
        inputs,
        (in, out, count) -> {
          Arrays.fill(out, 0, count, History.ALIVE);
          for (int table = 0; table < deleting.size(); table++) {
            deleting.get(table).lowerFates(in[2 + table], in[0], in[1], out, count);
          }
        });
  }

  private static Node whereAlive(Node fates) {
    return Mask.where(fates, 1L << History.ALIVE);
  }
}
