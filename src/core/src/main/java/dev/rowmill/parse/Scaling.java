package dev.rowmill.parse;

import dev.rowmill.internal.distribution.ChildCounts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/**
 * Changes to a spec's row counts.
 *
 * @param factor multiplies the count of each table that is not fixed; a table with rows keeps at
 *     least one
 * @param rows counts for tables by name, which the factor leaves alone
 */
public record Scaling(BigDecimal factor, Map<String, Long> rows) {
  public static final Scaling NONE = new Scaling(BigDecimal.ONE, Map.of());

  public Scaling {
    if (factor.signum() < 0) {
      throw new BadRequestException("a scale cannot be negative");
    }
    rows = Map.copyOf(rows);
  }

  /** The spec with these counts, and with those that follow for tables with rows per parent. */
  public Spec apply(Spec spec) {
    rows.keySet().forEach(spec::table);
    return new Spec(
        spec.seed(),
        spec.tables().stream().map(table -> table.withRows(rowsOf(spec, table))).toList());
  }

  /**
   * Whether the factor changes a table's count.
   *
   * @hidden
   */
  public boolean affects(Spec spec, Table table) {
    return table.growth() instanceof Growth.PerParent per
        ? affects(spec, spec.table(per.parent()))
        : table.growth() instanceof Growth.Scaled && !rows.containsKey(table.name());
  }

  long rowsOf(Spec spec, Table table) {
    Deque<Table> children = new ArrayDeque<>();
    for (; table.growth() instanceof Growth.PerParent per; table = spec.table(per.parent())) {
      if (rows.containsKey(table.name())) {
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
        rows.containsKey(table.name())
            ? rows.get(table.name())
            : table.growth() instanceof Growth.Fixed ? table.rows() : scaled(table.rows());
    for (Table child : children) {
      count = new ChildCounts((Growth.PerParent) child.growth(), spec.bitsOf(child)).rowsOf(count);
    }
    return count;
  }

  private long scaled(long count) {
    BigDecimal exact = factor.multiply(BigDecimal.valueOf(count));
    if (exact.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new BadRequestException(
          "at this scale the table would have more than the limit of 2^63 - 1 rows");
    }
    return Math.max(exact.signum(), exact.setScale(0, RoundingMode.HALF_UP).longValue());
  }
}
