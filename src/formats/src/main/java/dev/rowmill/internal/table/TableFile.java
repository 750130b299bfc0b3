package dev.rowmill.internal.table;

import dev.rowmill.internal.batch.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data file, as a table's metadata describes it. Values are as {@link Vector#get} gives them.
 *
 * @param path from the table's folder
 * @param partition the value of each partition column, which may be null
 * @param columns those that are in no array or map
 */
public record TableFile(
    String path,
    long rows,
    long bytes,
    List<Long> rowGroupOffsets,
    List<@Nullable Object> partition,
    List<ColumnMetrics> columns) {
  /** The bounds are null if there is no value, or one that is too long to keep. */
  public record ColumnMetrics(
      SchemaField field, long bytes, long nulls, @Nullable Object min, @Nullable Object max) {}
}
