package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.ScalarType;
import java.util.stream.LongStream;

/**
 * Children in counts that follow a distribution. One shuffled table holds a count from each of
 * 65,536 quantiles, and each block of that many parents enters it at a place of its own, so all
 * blocks have as many rows. Immutable; costs 1 MB.
 */
final class SkewedChildCounts implements ChildCounts {
  private static final int BLOCK_BITS = 16;
  private static final int BLOCK = 1 << BLOCK_BITS;

  /** A row's parent is looked for among this many after the last row's, before any search. */
  private static final int NEAR = 8;

  private final RandomBits entries;

  /** The sums of the table's first counts, twice round. */
  private final long[] sums = new long[2 * BLOCK + 1];

  private final long blockRows;

  SkewedChildCounts(Growth.PerParent per, RandomBits bits) {
    entries = bits.fork("entries");
    Domain.Range range =
        Domain.Range.integers(ScalarType.INT, per.min(), per.max() - per.min() + 1L);
    long[] counts = LongStream.range(0, BLOCK).toArray();
    KeySampler.sorted(per.counts(), range.cardinality(), range, BLOCK)
        .sample(bits.fork("counts"), counts.clone(), counts, BLOCK);
    for (int i = 0; i < BLOCK; i++) {
      // The shuffle of Fisher and Yates, from the inside out.
      int other = 1 + (int) Unsigned.multiplyHigh(bits.at(i), i + 1);
      sums[i + 1] = sums[other];
      sums[other] = per.min() + counts[i];
    }
    System.arraycopy(sums, 1, sums, BLOCK + 1, BLOCK);
    for (int i = 1; i < sums.length; i++) {
      sums[i] += sums[i - 1];
    }
    blockRows = sums[BLOCK];
  }

  @Override
  public long rowsOf(long parents) {
    long block = parents >> BLOCK_BITS;
    if (Math.multiplyHigh(block + 1, 2 * blockRows) != 0) {
      ChildCounts.checkFit(block, blockRows);
    }
    int entry = entryOf(block);
    return block * blockRows + sums[entry + ((int) parents & (BLOCK - 1))] - sums[entry];
  }

  @Override
  public void locate(long[] rows, int count, long[] parents, long[] positions) {
    long firstRow = -blockRows;
    long block = 0;
    int entry = 0;
    int at = 0;
    for (int i = 0; i < count; i++) {
      if (rows[i] < firstRow || rows[i] - blockRows >= firstRow) {
        block = rows[i] / Math.max(1, blockRows);
        firstRow = block * blockRows;
        entry = entryOf(block);
        at = entry;
      }
      long wanted = rows[i] - firstRow + sums[entry];
      // Most often the next parent, and a branch on that could not be predicted.
      at += (int) ((sums[at + 1] - wanted - 1) >>> 63);
      if (wanted < sums[at] || wanted >= sums[at + 1]) {
        at = search(wanted, at, entry);
      }
      parents[i] = (block << BLOCK_BITS) + at - entry;
      positions[i] = wanted - sums[at] + 1;
    }
  }

  /** The last place in a block whose sum is at most the wanted one. */
  private int search(long wanted, int near, int entry) {
    boolean isNear =
        wanted >= sums[near] && near + NEAR <= entry + BLOCK && wanted < sums[near + NEAR];
    int low = isNear ? near : entry;
    for (int half = (isNear ? NEAR : BLOCK) / 2; half > 0; half /= 2) {
      low += half & (int) ((sums[low + half] - wanted - 1) >> 63);
    }
    return low;
  }

  private int entryOf(long block) {
    return (int) entries.at(block) & (BLOCK - 1);
  }
}
