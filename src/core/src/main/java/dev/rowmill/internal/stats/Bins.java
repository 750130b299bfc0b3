package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;

/**
 * Equal stretches of a column's values, for a histogram. The first and the last also take what lies
 * beyond.
 */
public record Bins(double from, double width, int count) implements Serializable {
  static final Bins NONE = new Bins(0, 1, 0);

  private static final int MOST = 40;
  private static final int SAMPLES = 512;

  /** Over the values of rows from all along the table. */
  static Bins of(TableGenerator table, String column) {
    ScalarVector like = table.slice().column(column).node().scalars();
    RowRange rows = table.slice().rows();
    if (!like.type().kind().isNumber() && !like.type().kind().isTime()) {
      return NONE;
    }
    Batch batch = table.newBatch(column);
    ScalarVector values = (ScalarVector) batch.vectors().get(0);
    DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
    for (int sample = 0; sample <= SAMPLES && rows.count() > 0; sample++) {
      long row =
          Math.min(
              rows.to() - 1, sample < SAMPLES ? rows.piece(sample, SAMPLES).from() : rows.to());
      // A table that leaves rows out may have one a little further on.
      int found =
          batch.fill(
              row, rows.take(row, table.slice().table().isFiltered() ? batch.capacity() : 1).to());
      if (found > 0 && values.present()[0] != 0) {
        seen.accept(values.real(0));
      }
    }
    if (seen.getCount() == 0) {
      return NONE;
    }
    // Whole units to a bin, and edges between them, so that no bin has more values than the next.
    double unit =
        like instanceof NumberVector numbers
            ? BigDecimal.ONE.movePointLeft(numbers.scale()).doubleValue()
            : Math.ulp(seen.getMax());
    double span = seen.getMax() / unit - seen.getMin() / unit + 1;
    double units = Math.ceil(span / MOST);
    return Double.isFinite(span)
        ? new Bins(
            seen.getMin() - unit / 2,
            units * unit,
            (int) Math.max(1, Math.min(MOST, Math.ceil(span / units - 1e-9))))
        : NONE;
  }

  int of(double value) {
    return Math.max(0, Math.min(count - 1, (int) ((value - from) / width)));
  }

  public double edge(int bin) {
    return from + bin * width;
  }
}
