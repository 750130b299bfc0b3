package dev.rowmill.spec;

import java.io.Serializable;
import java.util.List;

/** Some rows of one table of a spec. */
public record Selection(Spec spec, String tableName, RowRange rows) implements Serializable {
  public Selection {
    BadRequestException.checkRange(
        "the end of the row range", rows.to(), 0, spec.table(tableName).rows());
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

  /**
   * Those of all together, or as many as a long can count.
   *
   * @hidden
   */
  public static long rowsOf(List<Selection> selections) {
    return selections.stream()
        .mapToLong(selection -> selection.rows.count())
        .reduce(0, (sum, rows) -> sum + Math.min(rows, Long.MAX_VALUE - sum));
  }

  public Table table() {
    return spec.table(tableName);
  }

  public Selection withRows(RowRange range) {
    return new Selection(spec, tableName, range);
  }
}
