package dev.rowmill.internal.order;

import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Deals the numbers of a table's rows to its tasks, from the key columns alone. Not thread-safe.
 */
public final class RowScanner {
  private static final int ROWS_AT_ONCE = 1024;

  private final int tableIndex;
  private final Buckets buckets;
  private final BucketSearch search;
  private final @Nullable RowFilter filter;
  private final long[] rows = new long[ROWS_AT_ONCE];

  /** For each kept row of the scan, its bucket and its distance from the first row. */
  private int[] bucketOfRow = new int[0];

  private int[] offsets = new int[0];
  private int[] grouped = new int[0];

  RowScanner(int tableIndex, TableGenerator table, Buckets buckets) {
    this.tableIndex = tableIndex;
    this.buckets = buckets;
    search = new BucketSearch(new KeyEncoder(table), buckets);
    filter = table.newFilter().orElse(null);
  }

  /** Gives a fragment to each task that has any of the rows; or to all, so that each is run. */
  public void scan(RowRange range, boolean toAll, BiConsumer<Integer, byte[]> toTask) {
    int count = findBuckets(range);
    int[] starts = new int[buckets.count() + 2];
    for (int i = 0; i < count; i++) {
      starts[bucketOfRow[i] + 2]++;
    }
    for (int bucket = 2; bucket < starts.length; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    for (int i = 0; i < count; i++) {
      grouped[starts[bucketOfRow[i] + 1]++] = offsets[i];
    }
    int[] tasks = buckets.taskStarts();
    for (int task = 0; task + 1 < tasks.length; task++) {
      if (toAll || starts[tasks[task]] < starts[tasks[task + 1]]) {
        toTask.accept(
            task,
            Fragment.pack(tableIndex, range.from(), grouped, starts, tasks[task], tasks[task + 1]));
      }
    }
  }

  /** Returns how many of the rows are kept. */
  private int findBuckets(RowRange range) {
    if (range.count() > offsets.length) {
      bucketOfRow = new int[(int) range.count() + 1];
      offsets = new int[bucketOfRow.length];
      grouped = new int[bucketOfRow.length];
    }
    int size = 0;
    for (long row = range.from(); row < range.to(); ) {
      int count = (int) Math.min(ROWS_AT_ONCE, range.to() - row);
      if (filter == null) {
        for (int i = 0; i < count; i++) {
          rows[i] = row + i;
        }
        row += count;
      } else {
        count = filter.scan(row, range.to(), rows, ROWS_AT_ONCE / 2);
        row = filter.end();
      }
      search.find(rows, count, bucketOfRow, size);
      for (int i = 0; i < count; i++) {
        offsets[size + i] = (int) (rows[i] - range.from());
      }
      size += count;
    }
    return size;
  }
}
