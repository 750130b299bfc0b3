package dev.rowmill.spec;

import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;
import java.time.Duration;

/** Some rows of one table of a spec. */
public record Selection(Spec spec, String tableName, RowRange rows) implements Serializable {
  public Selection {
    Checks.range("the end of the row range", rows.to(), 0, RowRange.allOf(spec, tableName).to());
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
    return new Selection(spec, tableName, RowRange.allOf(spec, tableName));
  }

  public Table table() {
    return spec.table(tableName);
  }

  public Selection withRows(RowRange range) {
    return new Selection(spec, tableName, range);
  }

  /**
   * The rows of a table with a rate whose time comes from {@code from} after the start up to {@code
   * to}, excluded.
   */
  public Selection withSpan(Duration from, Duration to) {
    return withRows(
        Timeline.of(spec, tableName)
            .orElseThrow(
                () -> new BadRequestException(tableName + " has no rate, so its rows have no time"))
            .rowsIn(Timeline.micros(from), Timeline.micros(to)));
  }
}
