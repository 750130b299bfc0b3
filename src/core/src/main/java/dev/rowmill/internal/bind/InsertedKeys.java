package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.change.History;
import dev.rowmill.internal.distribution.GrowingSampler;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Distribution;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the keys of one column go on past the base: in the rows that are inserted, and to the parents
 * that are.
 */
record InsertedKeys(Scope scope, KeySpace space, Distribution how, RandomBits bits) {
  /**
   * For a sorted or clustered column, the rows at which the base's rules can be asked: an inserted
   * one stands at the last.
   */
  Node rowsOfBase() {
    long last = scope.table.rows() - 1;
    return !scope.history().hasInserts()
        ? RowNumber.NODE
        : Call.keys(
            Traits.NONE,
            List.of(RowNumber.NODE),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = Math.min(in[0][i], last);
              }
            });
  }

  /**
   * Whether a reference that repeats no key finds a parent for each inserted row, among those of
   * its batch or before.
   */
  boolean hasParentsEnough() {
    KeySpace.Parent parent = space.parent();
    if (parent == null || space.used() < space.size()) {
      return false;
    }
    History parents = scope.binder.scopeOf(parent.table().name()).history().history;
    return IntStream.rangeClosed(0, scope.binder.spec.view().last())
        .allMatch(batch -> scope.history().history.rowsAfter(batch) <= parents.rowsAfter(batch));
  }

  /** The keys of all rows, from those that the base's rules give them. */
  Node keys(Node ofBase) {
    KeySpace.Parent parent = space.parent();
    boolean hasInserts = scope.history().hasInserts();
    if (parent == null) {
      return isSorted() && hasInserts
          ? new SortedLaps(scope, space, how, bits).keys(ofBase)
          : ofBase;
    }
    RowHistory parents = scope.binder.scopeOf(parent.table().name()).history();
    if (!parents.hasInserts() || !(hasInserts || scope.isRedrawn())) {
      return ofBase;
    }
    if (isSorted()) {
      return overNewParents(ofBase, parents.history);
    }
    Distribution free = how instanceof Distribution.Covering cover ? cover.rest() : how;
    return free instanceof Distribution.Drawn drawn
            && GrowingSampler.takes(drawn)
            && space.used() == space.size()
        ? amongAllSoFar(ofBase, drawn, parents.history)
        : ofBase;
  }

  /** The space that holds those keys. */
  KeySpace grownSpace() {
    return space.parent() == null && isSorted() && scope.history().hasInserts()
        ? new SortedLaps(scope, space, how, bits).space()
        : space;
  }

  private boolean isSorted() {
    return how instanceof Distribution.Sorted || how instanceof Distribution.Clustered;
  }

  /** A batch's rows are dealt evenly to its new parents; where it has none, to the newest. */
  private Node overNewParents(Node keys, History parents) {
    History own = scope.history().history;
    Node births = scope.from(scope.tableScope(), scope.history().births());
    return Call.keys(
        Traits.SORTED,
        List.of(RowNumber.NODE, births, keys),
        (in, out, count) -> {
          for (int i = 0; i < count; i++) {
            int batch = (int) in[1][i];
            long end = parents.rowsAfter(batch);
            if (end == parents.rowsAfter(0)) {
              out[i] = in[2][i];
            } else {
              long first = parents.rowsAfter(batch - 1);
              double place =
                  (double) (in[0][i] - own.rowsAfter(batch - 1))
                      / (own.rowsAfter(batch) - own.rowsAfter(batch - 1));
              out[i] = Math.min(end - 1, first + (long) (place * (end - first)));
            }
          }
        });
  }

  /** A row that draws in a batch picks among all parents that there are by its end. */
  private Node amongAllSoFar(Node keys, Distribution.Drawn drawn, History parents) {
    Node batches =
        scope.from(
            scope.tableScope(),
            scope.isRedrawn() ? scope.history().drawnIn() : scope.history().births());
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(batches, keys),
        (frame, out) -> {
          GrowingSampler sampler = GrowingKeys.sampler(frame, drawn, bits.fork("inserted"));
          long[] numbers = frame.numbers().unscaled();
          long[] drawnIn = frame.longs(batches);
          long[] ofBase = frame.longs(keys);
          long[] all = ((NumberVector) out).unscaled();
          int[] cells = new int[frame.capacity()];
          long[] later = new long[cells.length];
          long[] limits = new long[cells.length];
          long[] picks = new long[cells.length];
          return count -> {
            int size = 0;
            for (int i = 0; i < count; i++) {
              all[i] = ofBase[i];
              cells[size] = i;
              size += Long.signum(drawnIn[i]);
            }
            for (int i = 0; i < size; i++) {
              later[i] = numbers[cells[i]];
              limits[i] = parents.rowsAfter((int) drawnIn[cells[i]]);
            }
            sampler.sample(later, limits, picks, size);
            for (int i = 0; i < size; i++) {
              all[cells[i]] = picks[i];
            }
          };
        });
  }
}
