package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * How one column is counted: in passes that each take a share of its values, so that memory is
 * bounded.
 *
 * @param bytes about those of all the counts
 */
record CountPlan(
    TableSlice table, String column, Method method, int passes, double bytes, Bins bins)
    implements Serializable {
  static final int MAX_PASSES = 256;

  private static final int SHORT_TEXT_BYTES = 64;

  enum Method {
    /** No value stands twice, so each is summed up as it comes. */
    DISTINCT,
    /** An array counts the keys, and only then are their values made. */
    BY_KEY,
    /** A hash table counts the values. */
    BY_VALUE,
    /**
     * The same for a reference to a far larger table, in which each of its values stands once, and
     * which is not read.
     */
    FEW_CHILDREN,
    /**
     * The values would take too many passes: as for DISTINCT, but only nulls and ends are right.
     */
    ENDS_ONLY
  }

  /** {@code memory} is that of one task's counts. */
  static CountPlan of(TableGenerator table, BoundColumn column, long memory) {
    TableSlice slice = table.slice();
    String name = column.name();
    boolean isReference = column.parent().isPresent();
    BiFunction<Method, Double, CountPlan> counted =
        (method, bytes) ->
            bytes / memory > MAX_PASSES
                ? new CountPlan(slice, name, Method.ENDS_ONLY, 1, 0, Bins.NONE)
                : new CountPlan(
                    slice, name, method, (int) (bytes / memory) + 1, bytes, Bins.of(table, name));
    if (!isReference && column.node().traits().isDistinct()) {
      return counted.apply(Method.DISTINCT, 0.0);
    }
    double values =
        (double) slice.rows().count()
            + column.parent().map(parent -> slice.rowsSeenOf(parent.table()).count()).orElse(0L);
    if (column.node().shape() instanceof NumberVector numbers) {
      values = Math.min(values, (double) numbers.max() - numbers.min() + 1);
    }
    boolean seesPartOfParent =
        column
            .parent()
            .filter(parent -> slice.rowsSeenOf(parent.table()).count() < parent.table().rows())
            .isPresent();
    KeySpace space = seesPartOfParent ? null : column.dictionary().orElse(null);
    values = space == null ? values : Math.min(values, (double) space.size());
    double entry = ValueCounts.BYTES_PER_ENTRY + 1.5 * valueBytes(table, name);
    double byValue = values * entry;
    if (space != null
        && !space.values().isNullable()
        && (isReference || space.size() <= slice.rows().count())) {
      long keys = space.size();
      boolean noRepeats = space.hasNoRepeats();
      if (noRepeats
          && table.newFilterOfParent(name).isEmpty()
          && (double) keys * Long.BYTES > entry * slice.rows().count()) {
        return counted.apply(Method.FEW_CHILDREN, entry * slice.rows().count());
      }
      // Where two keys can have one value, all must be counted in one pass.
      if (noRepeats || byValue + (double) keys * Long.BYTES < memory) {
        return counted.apply(Method.BY_KEY, (double) keys * Long.BYTES);
      }
    }
    return counted.apply(Method.BY_VALUE, byValue);
  }

  /**
   * The rows that are read beside the column's own: those of its parent, unless its keys stand for
   * them.
   */
  Optional<RowRange> parentRows() {
    return bound()
        .parent()
        .filter(parent -> method == Method.BY_VALUE)
        .map(parent -> table.rowsSeenOf(parent.table()));
  }

  BoundColumn bound() {
    return table.column(column);
  }

  ValueOrder order() {
    return new ValueOrder(bound().node().scalars());
  }

  /**
   * The limit of a text can be far above any real one, so this goes by twice the longest of the
   * last rows.
   */
  private static long valueBytes(TableGenerator table, String name) {
    Batch batch = table.newBatch(name);
    Vector vector = batch.vectors().get(0);
    RowRange rows = table.slice().rows();
    if (!(vector instanceof TextVector text) || rows.count() == 0) {
      return vector.maxBytes();
    }
    int count = batch.fill(Math.max(rows.from(), rows.to() - batch.capacity()), rows.to());
    return Math.min(
        text.maxBytes(),
        Math.max(SHORT_TEXT_BYTES, 2L * Arrays.stream(text.lengths(), 0, count).max().orElse(0)));
  }
}
