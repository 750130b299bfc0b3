package dev.rowmill.parse;

import dev.rowmill.internal.language.RowCounts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Spec;
import java.math.BigDecimal;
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
    return spec.withTables(
        spec.tables().stream()
            .map(table -> table.withRows(RowCounts.of(this, spec, table)))
            .toList());
  }
}
