package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;

/**
 * For the rows of a table that has rows per parent: their parents, and their places among a
 * parent's rows.
 *
 * @param parent the parent's table at those rows
 */
record Family(Rows parents, Scope parent, NumberVector positions) {
  static Family of(Scope scope) {
    ChildCounts counts = countsOf(scope);
    Growth.PerParent per = (Growth.PerParent) scope.table().growth();
    Table parent = scope.assembly().spec().table(per.parent());
    long expected = counts.rowsOf(parent.rows());
    BadRequestException.checkRange(
        "the rows of a table with rows per parent", scope.table().rows(), expected, expected);
    Rows rows = scope.rows();
    Rows parents = rows.at(new long[rows.capacity()]);
    NumberVector positions = new NumberVector(ScalarType.INT, 0, 1, per.max(), rows.capacity());
    scope
        .steps()
        .addKeys(
            () ->
                counts.locate(
                    rows.numbers(), rows.count(), parents.numbers(), positions.unscaled()));
    return new Family(parents, Scope.of(scope.assembly(), parent, parents), positions);
  }

  /** The family whose parents are the scope's ancestors, that many generations up. */
  static Family ofAncestors(Scope scope, int generations) {
    return generations == 1
        ? scope.family()
        : ofAncestors(scope.family().parent(), generations - 1);
  }

  /** Each row's place, from 1, among those of its ancestor that many generations up. */
  static long[] places(Scope scope, int generations) {
    Family family = scope.family();
    if (generations == 1) {
      return family.positions().unscaled();
    }
    long[] parentsPlaces = places(family.parent(), generations - 1);
    ChildCounts counts = countsOf(scope);
    Rows rows = scope.rows();
    long[] places = new long[rows.capacity()];
    scope
        .steps()
        .addKeys(
            () -> {
              long eldest = -1;
              long firstRow = 0;
              for (int i = 0, count = rows.count(); i < count; i++) {
                if (family.parents().numbers()[i] - parentsPlaces[i] + 1 != eldest) {
                  eldest = family.parents().numbers()[i] - parentsPlaces[i] + 1;
                  firstRow = counts.rowsOf(eldest);
                }
                places[i] = rows.numbers()[i] - firstRow + 1;
              }
            });
    return places;
  }

  static void check(Values.Reference reference) {
    if (!(reference.distribution() instanceof Distribution.Uniform)
        || reference.orphans() > 0
        || reference.unused() > 0) {
      throw new BadRequestException(
          "each row descends from one of "
              + reference.table()
              + ", so this means that row and takes no order, orphans or unused; min: 0 leaves parents without rows, and a distribution, such as uniform, picks freely");
    }
  }

  private static ChildCounts countsOf(Scope scope) {
    if (!(scope.table().growth() instanceof Growth.PerParent per)) {
      throw new BadRequestException("position needs a table with rows: {per: ...}");
    }
    return new ChildCounts(per, scope.assembly().spec().bitsOf(scope.table()));
  }
}
