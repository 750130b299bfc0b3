package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;

/** Some rows of one table of a spec. */
public record Selection(Spec spec, String tableName, RowRange rows) implements Serializable {
  public Selection {
    Checks.range("the end of the row range", rows.to(), 0, spec.table(tableName).rows());
  }

  /** Every row of a spec's only table. */
  public static Selection of(Spec spec) {
    if (spec.tables().size() != 1) {
      throw new BadRequestException(
          "the spec has "
              + spec.tables().size()
              + " tables; choose one with Selection.of(spec, name)");
    }
    return of(spec, spec.tables().get(0).name());
  }

  /** Every row of the table. */
  public static Selection of(Spec spec, String tableName) {
    return new Selection(spec, tableName, RowRange.allOf(spec.table(tableName)));
  }

  public Table table() {
    return spec.table(tableName);
  }

  public Selection withRows(RowRange range) {
    return new Selection(spec, tableName, range);
  }
}
