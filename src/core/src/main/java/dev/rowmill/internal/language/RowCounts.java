package dev.rowmill.internal.language;

import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.parse.Scaling;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;

/** The row counts that a {@link Scaling} gives. */
public final class RowCounts {
  private RowCounts() {}

  /** Whether the factor changes a table's count. */
  public static boolean isScaled(Scaling scaling, Spec spec, Table table) {
    return table.growth() instanceof Growth.PerParent per
        ? isScaled(scaling, spec, spec.table(per.parent()))
        : table.growth() instanceof Growth.Scaled && !scaling.rows().containsKey(table.name());
  }

  public static long of(Scaling scaling, Spec spec, Table table) {
    Deque<Table> children = new ArrayDeque<>();
    for (; table.growth() instanceof Growth.PerParent per; table = spec.table(per.parent())) {
      if (scaling.rows().containsKey(table.name())) {
        throw new BadRequestException(
            "the rows of "
                + table.name()
                + " follow from those of "
                + per.parent()
                + "; set those");
      }
      if (children.size() > spec.tables().size()) {
        throw new BadRequestException("its rows per parent lead back to itself");
      }
      children.push(table);
    }
    long count =
        isScaled(scaling, spec, table)
            ? scaled(scaling.factor(), table.rows())
            : scaling.rows().getOrDefault(table.name(), table.rows());
    for (Table child : children) {
      count =
          ChildCounts.of(
                  (Growth.PerParent) child.growth(), RandomBits.of(spec.seed()).fork(child.name()))
              .get()
              .rowsOf(count);
    }
    return count;
  }

  private static long scaled(BigDecimal factor, long count) {
    BigDecimal exact = factor.multiply(BigDecimal.valueOf(count));
    if (exact.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new BadRequestException(
          "at this scale the table would have more than the limit of 2^63 - 1 rows");
    }
    return Math.max(exact.signum(), exact.setScale(0, RoundingMode.HALF_UP).longValue());
  }
}
