package dev.rowmill.internal.parquet;

import dev.rowmill.internal.generate.Batch;
import dev.rowmill.spec.RowRange;
import java.util.Arrays;

/**
 * The rows of one row group, by their places in it: a range, or those of one that a table keeps.
 */
sealed interface GroupRows {
  long count();

  /** Generates rows from one place, as many as fit before another, and returns how many. */
  int fill(Batch batch, long from, long to);

  record All(RowRange rows) implements GroupRows {
    @Override
    public long count() {
      return rows.count();
    }

    @Override
    public int fill(Batch batch, long from, long to) {
      return batch.fill(rows.from() + from, rows.from() + to);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Kept(long[] rows, long count) implements GroupRows {
    @Override
    public int fill(Batch batch, long from, long to) {
      int size = (int) Math.min(batch.capacity(), to - from);
      batch.fill(Arrays.copyOfRange(rows, (int) from, (int) from + size), size);
      return size;
    }
  }
}
