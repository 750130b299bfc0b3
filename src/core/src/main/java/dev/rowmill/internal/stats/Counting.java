package dev.rowmill.internal.stats;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.Guarantees;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How one column is counted: in passes that each take a share of its values, so that memory is
 * bounded.
 *
 * @param reference what the column references, if anything
 * @param bytes about those of all the counts
 */
record Counting(
    Selection table,
    String column,
    Values.@Nullable Reference reference,
    Way way,
    int passes,
    double bytes,
    Bins bins)
    implements Serializable {
  static final int MAX_PASSES = 256;

  private static final int SHORT_TEXT_BYTES = 64;

  enum Way {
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
  static Counting of(TableGenerator table, String name, long memory) {
    Selection selection = table.selection();
    Spec spec = selection.spec();
    Column column = table.column(name);
    Values.Reference reference = column.values() instanceof Values.Reference given ? given : null;
    BiFunction<Way, Double, Counting> counted =
        (way, bytes) ->
            bytes / memory > MAX_PASSES
                ? new Counting(selection, name, reference, Way.ENDS_ONLY, 1, 0, Bins.NONE)
                : new Counting(
                    selection,
                    name,
                    reference,
                    way,
                    (int) (bytes / memory) + 1,
                    bytes,
                    Bins.of(table, name));
    if (reference == null && Guarantees.isDistinct(spec, selection.table(), column)) {
      return counted.apply(Way.DISTINCT, 0.0);
    }
    ScalarVector like = (ScalarVector) requireNonNull(table.columns().get(name));
    double values =
        (double) selection.rows().count()
            + (reference == null ? 0 : spec.table(reference.table()).rows());
    if (like instanceof NumberVector numbers) {
      values = Math.min(values, (double) numbers.max() - numbers.min() + 1);
    }
    Long keys = table.keyCounts().get(name);
    values = keys == null ? values : Math.min(values, keys.doubleValue());
    double entry = ValueCounts.BYTES_PER_ENTRY + 1.5 * valueBytes(table, name);
    double byValue = values * entry;
    if (keys != null
        && table.canHaveKeys(name)
        && (reference != null || keys <= selection.rows().count())) {
      boolean noRepeats = Guarantees.hasNoRepeats(spec, (Values.Chosen) column.values());
      if (noRepeats && (double) keys * Long.BYTES > entry * selection.rows().count()) {
        return counted.apply(Way.FEW_CHILDREN, entry * selection.rows().count());
      }
      // Where two keys can have one value, all must be counted in one pass.
      if (noRepeats || byValue + (double) keys * Long.BYTES < memory) {
        return counted.apply(Way.BY_KEY, (double) keys * Long.BYTES);
      }
    }
    return counted.apply(Way.BY_VALUE, byValue);
  }

  /**
   * The rows that are read beside the column's own: those of its parent, unless its keys stand for
   * them.
   */
  Optional<Selection> parentToRead() {
    return way == Way.BY_VALUE && reference != null
        ? Optional.of(Selection.of(table.spec(), reference.table()))
        : Optional.empty();
  }

  /**
   * The limit of a text can be far above any real one, so this goes by twice the longest of the
   * last rows.
   */
  private static long valueBytes(TableGenerator table, String name) {
    Batch batch = table.newBatch(Set.of(name), Set.of());
    Vector vector = batch.vectors().get(0);
    RowRange rows = table.selection().rows();
    if (!(vector instanceof TextVector text) || rows.count() == 0) {
      return vector.maxBytes();
    }
    int count = batch.fill(Math.max(rows.from(), rows.to() - batch.capacity()), rows.to());
    return Math.min(
        text.maxBytes(),
        Math.max(SHORT_TEXT_BYTES, 2L * Arrays.stream(text.lengths(), 0, count).max().orElse(0)));
  }
}
