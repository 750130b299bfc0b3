package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import java.util.stream.IntStream;

/**
 * A random walk with standard normal steps from 0, at any row. The value at 2^63 is drawn first,
 * and then each midpoint between two that are known (Lévy's construction). A row by itself costs 64
 * draws, and each of a run about one. Not thread-safe.
 */
public final class BrownianPath {
  private static final int TOP_LEVEL = 63;
  private static final int BLOCK_BITS = 9;
  private static final int BLOCK = 1 << BLOCK_BITS;

  /** For each level, the standard deviation of the middle of 2^level steps, given their ends. */
  private static final double[] SPREADS =
      IntStream.rangeClosed(0, TOP_LEVEL)
          .mapToDouble(level -> Math.sqrt(Math.scalb(0.25, level)))
          .toArray();

  private final RandomBits bits;
  private final double[] block = new double[BLOCK + 1];
  private long blockStart = -BLOCK;
  private long lastMiss = -BLOCK;

  public BrownianPath(RandomBits bits) {
    this.bits = bits;
  }

  public double at(long row) {
    long start = row & -BLOCK;
    if (start != blockStart) {
      // Two rows near each other suggest a run.
      if (start != lastMiss && start != blockStart + BLOCK) {
        lastMiss = start;
        return descend(row, 0);
      }
      fill(start);
    }
    return block[(int) (row - start)];
  }

  /** The value at a row, without changing what is kept for a run. */
  public double aside(long row) {
    return (row & -BLOCK) == blockStart ? block[(int) (row - blockStart)] : descend(row, 0);
  }

  private void fill(long start) {
    blockStart = start;
    block[0] = descend(start, BLOCK_BITS);
    for (int level = BLOCK_BITS; level > 0; level--) {
      for (int half = 1 << (level - 1), at = half; at < BLOCK; at += 2 * half) {
        block[at] = middle(block[at - half], block[at + half], start + at, level);
      }
    }
  }

  /**
   * The value at the start of the 2^lowest steps that hold a row. For a block, it also sets the one
   * at their end.
   */
  private double descend(long row, int lowest) {
    double low = 0;
    double high = 2 * SPREADS[TOP_LEVEL] * Ziggurat.normal(bits.at(0));
    for (int level = TOP_LEVEL; level > lowest; level--) {
      long half = 1L << (level - 1);
      double middle = middle(low, high, (row & -(2 * half)) + half, level);
      low = (row & half) != 0 ? middle : low;
      high = (row & half) != 0 ? high : middle;
    }
    if (lowest == BLOCK_BITS) {
      block[BLOCK] = high;
    }
    return low;
  }

  private double middle(double low, double high, long row, int level) {
    return (low + high) / 2 + SPREADS[level] * Ziggurat.normal(bits.at(row));
  }
}
