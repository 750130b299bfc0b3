package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.change.Lineage;
import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.internal.expr.Aggregates;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * For the rows of a table that has rows per parent: their ancestors' rows, and their places below
 * each.
 */
final class Ancestry {
  private final Scope parent;
  private final Supplier<ChildCounts> counts;
  private final Fold.Stretches ofParents;
  private final Node parents;
  private final Node positions;
  private final Map<Integer, Node> ancestors = new HashMap<>();

  Ancestry(Scope scope) {
    if (!(scope.table.growth() instanceof Growth.PerParent per)) {
      throw new BadRequestException("position needs a table with rows: {per: ...}");
    }
    parent = scope.binder.scopeOf(per.parent());
    counts = ChildCounts.of(per, scope.bits());
    ofParents =
        new Fold.Stretches(rowsBefore(counts, 0), rowsBefore(counts, 1), per.min(), per.max());
    long expected = counts.get().rowsOf(parent.table.rows());
    Checks.range(
        "the rows of a table with rows per parent", scope.table.rows(), expected, expected);
    // One search gives both: the parent in the high half, and the position in the low one.
    Node both =
        new Call(
            new WideVector(ScalarType.UUID, 0),
            Traits.NONE,
            List.of(),
            (frame, out) -> {
              ChildCounts search = counts.get();
              return count ->
                  search.locate(
                      frame.numbers().unscaled(),
                      count,
                      ((WideVector) out).high(),
                      ((WideVector) out).low());
            });
    parents =
        half(both, WideVector::high, RowNumber.NODE.shape(), new Traits(per.max() == 1, true));
    positions =
        half(
            both,
            WideVector::low,
            new NumberVector(ScalarType.INT, 0, 1, per.max(), 0),
            Traits.NONE);
  }

  /**
   * The steps from a table up to the ancestor whose own row a reference means; none if it picks its
   * row, or is no reference.
   */
  static List<Growth.PerParent> lineage(Scope scope, Values values) {
    if (!(values instanceof Values.Reference reference)
        || reference.distribution() instanceof Distribution.Follows
        || reference.distribution() instanceof Distribution.Tree
        || reference
            .distribution()
            .draws()
            .filter(drawn -> !(drawn instanceof Distribution.Uniform))
            .isPresent()) {
      return List.of();
    }
    return lineage(scope, reference.table()::equals);
  }

  /** The steps from a table up to the nearest ancestor with such a name; none if there is none. */
  static List<Growth.PerParent> lineage(Scope scope, Predicate<String> isWanted) {
    List<Growth.PerParent> all = all(scope);
    return all.subList(
        0,
        1
            + IntStream.range(0, all.size())
                .filter(i -> isWanted.test(all.get(i).parent()))
                .findFirst()
                .orElse(-1));
  }

  /** The steps from a table up to its farthest ancestor. */
  static List<Growth.PerParent> all(Scope scope) {
    List<Table> lineage = Lineage.of(scope.binder.spec, scope.table);
    return lineage.stream()
        .limit(lineage.size() - 1L)
        .map(table -> (Growth.PerParent) table.growth())
        .toList();
  }

  /** See {@link Scope#siblings}. */
  static Fold.Stretches siblings(Scope scope) {
    Node ends =
        Call.keys(
            Traits.NONE,
            List.of(RowNumber.NODE),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = in[0][i] + 1;
              }
            });
    if (!(scope.table.growth() instanceof Growth.PerParent per)) {
      // A sum's type goes by its most terms, and must be the same in the base and in every batch.
      long least = scope.history().history.gainsRows() ? Aggregates.MAX_SIBLINGS : 1;
      return new Fold.Stretches(
          Call.constant(0), ends, 1, Math.max(least, scope.binder.rowsOf(scope.table)));
    }
    Node firsts =
        Call.keys(
            Traits.NONE,
            List.of(ends, scope.ancestry().positions),
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                out[i] = in[0][i] - in[1][i];
              }
            });
    return new Fold.Stretches(firsts, ends, 1, per.max());
  }

  /** The rows that each row of the parent has here, as functions of the parent's row. */
  Fold.Stretches ofParents() {
    return ofParents;
  }

  /** The rows here of all parents before the one that is so far on. */
  private static Node rowsBefore(Supplier<ChildCounts> counts, int ahead) {
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(),
        (frame, out) -> {
          ChildCounts own = counts.get();
          long[] parents = frame.numbers().unscaled();
          long[] rows = ((NumberVector) out).unscaled();
          return count -> {
            for (int i = 0; i < count; i++) {
              rows[i] = own.rowsOf(parents[i] + ahead);
            }
          };
        });
  }

  static void check(Values.Reference reference) {
    if (!reference.distribution().isUniform()
        || reference.orphans() > 0
        || reference.unused() > 0) {
      throw new BadRequestException(
          "each row descends from one of "
              + reference.table()
              + ", so this means that row and takes no order, orphans or unused; min: 0 leaves parents without rows, and a distribution, such as uniform, picks freely");
    }
  }

  Node positions() {
    return positions;
  }

  /** The row of the ancestor that many generations up. */
  Node ancestors(int generations) {
    return generations == 1
        ? parents
        : ancestors.computeIfAbsent(
            generations, unused -> ofParent(parent.ancestry().ancestors(generations - 1)));
  }

  /** Each row's place, from 1, among those of its ancestor that many generations up. */
  Node places(int generations) {
    if (generations == 1) {
      return positions;
    }
    Node parentsPlaces = ofParent(parent.ancestry().places(generations - 1));
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(parents, parentsPlaces),
        (frame, out) -> {
          ChildCounts search = counts.get();
          long[] rows = frame.numbers().unscaled();
          long[] parentRows = frame.longs(parents);
          long[] above = frame.longs(parentsPlaces);
          return count -> {
            long eldest = -1;
            long firstRow = 0;
            for (int i = 0; i < count; i++) {
              if (parentRows[i] - above[i] + 1 != eldest) {
                eldest = parentRows[i] - above[i] + 1;
                firstRow = search.rowsOf(eldest);
              }
              ((NumberVector) out).unscaled()[i] = rows[i] - firstRow + 1;
            }
          };
        });
  }

  private Node ofParent(Node node) {
    return new Reference(parents, Long.MAX_VALUE, node);
  }

  private static Node half(
      Node both, Function<WideVector, long[]> half, Vector shape, Traits traits) {
    return new Call(
        shape,
        traits,
        List.of(both),
        (frame, out) -> {
          long[] longs = half.apply((WideVector) frame.vector(both));
          return count -> System.arraycopy(longs, 0, ((NumberVector) out).unscaled(), 0, count);
        });
  }
}
