package dev.rowmill.internal.change;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.View;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Numbers the places at which some batches can change a table, batch by batch: one for each row
 * that there has been, or only for each new one if no other can change. The new rows are spread
 * evenly among the old, so that any range of places holds about as many changes as another.
 */
public final class BatchPlaces {
  private final History history;
  private final int first;
  private final boolean hasOldRows;

  /** The first place of each batch, and then the count of all. */
  private final long[] starts;

  /**
   * For each batch, the share of its places that new rows have, in 63 bits after the point and
   * rounded up.
   */
  private final long[] newShares;

  public BatchPlaces(History history, View view) {
    this.history = history;
    first = view.first();
    hasOldRows = history.touchesOldRows();
    starts = new long[view.batches() + 1];
    newShares = new long[view.batches()];
    for (int i = 0; i < view.batches(); i++) {
      long all = history.rowsAfter(first + i);
      long old = history.rowsAfter(first + i - 1);
      starts[i + 1] = starts[i] + (hasOldRows ? all : all - old);
      if (starts[i + 1] < 0) {
        throw new BadRequestException(
            "these batches of "
                + history.table().name()
                + " could have more than the limit of 2^63 - 1 rows; ask for fewer at a time");
      }
      if (hasOldRows && old > 0 && old < all) {
        newShares[i] =
            BigInteger.valueOf(all - old)
                .shiftLeft(Long.SIZE - 1)
                .add(BigInteger.valueOf(all - 1))
                .divide(BigInteger.valueOf(all))
                .longValue();
      }
    }
  }

  public long count() {
    return starts[starts.length - 1];
  }

  public RowRange of(int batch) {
    return new RowRange(starts[batch - first], starts[batch - first + 1]);
  }

  public void batchesAt(long[] places, long[] batches, int count) {
    for (int i = 0; i < count; ) {
      long place = places[i];
      int index = History.firstWhere(newShares.length - 1, next -> place < starts[next + 1]);
      long start = starts[index];
      long end = starts[index + 1];
      int from = i++;
      while (i < count && places[i] >= start && places[i] < end) {
        i++;
      }
      Arrays.fill(batches, from, i, first + index);
    }
  }

  public void rowsAt(long[] places, long[] batches, long[] rows, int count) {
    for (int i = 0; i < count; ) {
      long batch = batches[i];
      long start = starts[(int) batch - first];
      long share = newShares[(int) batch - first];
      long old = history.rowsAfter((int) batch - 1);
      long skipped = hasOldRows ? 0 : old;
      for (; i < count && batches[i] == batch; i++) {
        long place = places[i] - start;
        long fraction = share * place;
        long newBefore = Math.multiplyHigh(share, place) << 1 | fraction >>> 63;
        long isNew = ((fraction & Long.MAX_VALUE) + share) >> 63;
        rows[i] = ((old + newBefore) & isNew) | ((skipped + place - newBefore) & ~isNew);
      }
    }
  }
}
