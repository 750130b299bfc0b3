package dev.rowmill.spec;

import java.io.Serializable;
import java.math.BigDecimal;

/**
 * A bound, or a parameter of a distribution or a walk. See {@link ScalarType} for the units of
 * times.
 */
public sealed interface Parameter extends Serializable {
  /** The same for every row. */
  record Constant(BigDecimal value) implements Parameter {}

  /** An SQL expression over the row's columns. Where it is null, so is the column. */
  record Computed(String sql) implements Parameter {}
}
