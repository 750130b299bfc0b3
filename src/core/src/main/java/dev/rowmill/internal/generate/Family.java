package dev.rowmill.internal.generate;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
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
    if (!(scope.table().growth() instanceof Growth.PerParent per)) {
      throw new BadRequestException("position needs a table with rows: {per: ...}");
    }

    Spec spec = scope.assembly().spec();
    ChildCounts counts = new ChildCounts(per, spec.bitsOf(scope.table()));
    Table parent = spec.table(per.parent());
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

  static void check(Values.Reference reference) {
    if (!(reference.distribution() instanceof Distribution.Uniform)
        || reference.orphans() > 0
        || reference.unused() > 0) {
      throw new BadRequestException(
          "the table has rows per "
              + reference.table()
              + ", so this is each row's own parent and takes no distribution, orphans or unused; min: 0 leaves parents without rows");
    }
  }
}
