package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import java.math.BigInteger;
import java.util.Arrays;

/** Sorted keys without a sort: row r of n takes the quantile (r + jitter) / n. */
final class QuantileSampler implements KeySampler {
  /** Quantiles are whole numbers below this, so that rounding cannot reorder them. */
  private static final long ONE = 1L << 62;

  /** The most keys of a step that a double tells apart. */
  static final long EXACT_KEYS = 1L << 53;

  private final Staircase staircase;

  /** The quantile at which each step starts, and the last ends. */
  private final long[] starts;

  /** ONE / rows, and the 64 bits of its fraction. */
  private final long perRow;

  private final long perRowFraction;

  QuantileSampler(Staircase staircase, long rows) {
    this.staircase = staircase;
    double[] below = staircase.sums();
    starts =
        Arrays.stream(below)
            .mapToLong(weight -> (long) (weight / below[below.length - 1] * ONE))
            .toArray();
    BigInteger share =
        BigInteger.valueOf(ONE).shiftLeft(Long.SIZE).divide(BigInteger.valueOf(Math.max(1, rows)));
    perRow = share.shiftRight(Long.SIZE).longValue();
    perRowFraction = share.longValue();
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    bits.fill(rows, keys, count);
    for (int i = 0; i < count; i++) {
      keys[i] =
          rows[i] * perRow
              + Unsigned.multiplyHigh(perRowFraction, rows[i])
              + Unsigned.multiplyHigh(keys[i], perRow);
    }
    for (int i = 0; i < count; ) {
      i = keysOfOneStep(keys, i, count);
    }
  }

  /** Turns quantiles into keys for as long as they lie in one step, and returns where that ends. */
  private int keysOfOneStep(long[] quantiles, int from, int count) {
    int step = stepOf(quantiles[from]);
    long start = starts[step];
    long span = starts[step + 1] - start;
    long firstKey = staircase.firstKey(step);
    long width = staircase.width(step);
    // In a vast step the quantile gives an offset's high bits, and their hash the low ones.
    int lowBits = width > EXACT_KEYS ? Long.SIZE - Long.numberOfLeadingZeros(width) - 50 : 0;
    long lastOffset = (width >> lowBits) - 1;
    double keysPerQuantile = (double) (width >> lowBits) / span;
    int i = from;
    do {
      quantiles[i] =
          firstKey + Math.min(lastOffset, (long) ((quantiles[i] - start) * keysPerQuantile));
    } while (++i < count && quantiles[i] >= start && quantiles[i] - start < span);
    for (int key = from; lowBits > 0 && key < i; key++) {
      long high = quantiles[key] - firstKey;
      quantiles[key] = firstKey + (high << lowBits | RandomBits.redraw(high) >>> -lowBits);
    }
    return i;
  }

  /** The last step that starts at or before the quantile, and so never one without weight. */
  private int stepOf(long quantile) {
    int low = 0;
    for (int high = starts.length - 1; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= quantile) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
