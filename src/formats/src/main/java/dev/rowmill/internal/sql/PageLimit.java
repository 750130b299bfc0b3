package dev.rowmill.internal.sql;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.UUID;

/**
 * Refuses a table whose rows do not fit a page of PostgreSQL, which can move long values out of a
 * row but no others.
 */
final class PageLimit {
  private static final int MAX_ROW_BYTES = 8160;
  private static final int HEADER_BYTES = 23;

  /**
   * A value of up to this many bytes stays in its row, and any longer can become a pointer of the
   * second size.
   */
  private static final int LONGEST_KEPT = 24;

  private static final int POINTER_BYTES = 18;

  private static final int SAMPLE_ROWS = 2000;

  /**
   * Rows that the sample does not hold are taken to lie within this many of its standard
   * deviations.
   */
  private static final int DEVIATIONS = 6;

  private PageLimit() {}

  static void check(TableSlice table) {
    Collection<Vector> shapes = table.columns().values();
    if (header(shapes.size())
            + shapes.stream()
                .mapToLong(shape ->
                    fixedBytes(shape) == 0
                        ? LONGEST_KEPT
                        : fixedBytes(shape) + alignment(shape) - 1)
                .sum()
        <= MAX_ROW_BYTES) {
      return;
    }
    Batch batch = TableGenerator.forMeasuring(table).newBatch();
    RowRange sample = table.rows().take(table.rows().from(), SAMPLE_ROWS);
    List<Vector> vectors = batch.vectors();
    LongSummaryStatistics sizes = new LongSummaryStatistics();
    double squares = 0;
    for (long row = sample.from(); row < sample.to(); row = batch.end()) {
      for (int i = 0, count = batch.fill(row, sample.to()); i < count; i++) {
        long bytes = bytesOf(vectors, i);
        sizes.accept(bytes);
        squares += (double) bytes * bytes;
      }
    }
    double deviation =
        Math.sqrt(
            Math.max(
                0,
                squares / Math.max(1, sizes.getCount()) - sizes.getAverage() * sizes.getAverage()));
    long greatest =
        Math.max(
            sizes.getMax(),
            sample.equals(table.rows())
                ? 0
                : Math.round(sizes.getAverage() + DEVIATIONS * deviation));
    if (greatest > MAX_ROW_BYTES) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "a row of %s can take %,d bytes in PostgreSQL, whose page holds %,d; give the table fewer or narrower columns, or put some into a struct",
              table.name(),
              greatest,
              MAX_ROW_BYTES));
    }
  }

  private static long bytesOf(List<Vector> vectors, int row) {
    long bytes = 0;
    boolean hasNull = false;
    for (Vector vector : vectors) {
      if (vector.present()[row] == 0) {
        hasNull = true;
      } else {
        bytes =
            roundUp(bytes, alignment(vector))
                + (fixedBytes(vector) > 0 ? fixedBytes(vector) : varyingBytes(vector, row));
      }
    }
    return header(hasNull ? vectors.size() : 0) + bytes;
  }

  /** A row that has a null has a bit for each column. */
  private static long header(int bits) {
    return roundUp(HEADER_BYTES + (bits + 7) / 8, Long.BYTES);
  }

  private static int varyingBytes(Vector vector, int row) {
    int bytes =
        vector instanceof TextVector text
            ? 1 + text.lengths()[row]
            : vector.get(row) instanceof BigDecimal number
                ? 3
                    + 2
                        * ((Math.max(0, number.precision() - number.scale()) + 3) / 4
                            + (number.scale() + 3) / 4)
                : LONGEST_KEPT;
    return bytes > LONGEST_KEPT ? POINTER_BYTES : bytes;
  }

  /** 0 for a value whose length varies. */
  private static int fixedBytes(Vector vector) {
    return !(vector instanceof ScalarVector scalars)
        ? 0
        : switch (scalars.type().kind()) {
          case BOOLEAN -> 1;
          case INT, FLOAT, DATE -> Integer.BYTES;
          case LONG, DOUBLE, TIMESTAMP, DATETIME, TIME -> Long.BYTES;
          case UUID -> 2 * Long.BYTES;
          case DECIMAL, STRING, BYTES -> 0;
        };
  }

  private static int alignment(Vector vector) {
    return fixedBytes(vector) > Long.BYTES ? 1 : Math.max(1, fixedBytes(vector));
  }

  private static long roundUp(long bytes, int unit) {
    return (bytes + unit - 1) / unit * unit;
  }
}
