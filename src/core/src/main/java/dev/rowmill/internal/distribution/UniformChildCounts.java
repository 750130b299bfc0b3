package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.Divisor;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Growth;

/**
 * Children in every count as often. Each run of max - min + 1 parents has every count once, so all
 * runs have as many rows. A long run is dealt into groups of eight pairs that each add up to min +
 * max, and only a group is shuffled. Not thread-safe.
 */
final class UniformChildCounts implements ChildCounts {
  private static final int PAIRS_PER_GROUP = 8;
  private static final int GROUP_SIZE = 2 * PAIRS_PER_GROUP;

  private final Growth.PerParent per;
  private final RandomBits bits;
  private final long runParents;
  private final long runRows;
  private final Divisor perRun;
  private final long groupRows;
  private final Permutation pairs;

  /** For the group at hand: its first parent and row, and the rows before each of its parents. */
  private long firstParent;

  private long firstRow;
  private int size;
  private final long[] rowsBefore = new long[GROUP_SIZE + 1];

  UniformChildCounts(Growth.PerParent per, RandomBits bits) {
    this.per = per;
    this.bits = bits;
    runParents = per.max() - per.min() + 1L;
    runRows = runParents * (per.min() + per.max()) / 2;
    perRun = new Divisor(runRows);
    groupRows = (long) PAIRS_PER_GROUP * (per.min() + per.max());
    pairs = Permutation.scattering(Math.max(1, runParents / 2), bits.fork("pairs"));
  }

  @Override
  public long rowsOf(long parents) {
    if (parents < firstParent || parents - firstParent >= size) {
      ChildCounts.checkFit(parents / runParents, runRows);
      if (runParents == 1) {
        return parents * runRows;
      }
      deal(parents / runParents, parents % runParents / GROUP_SIZE);
    }
    return firstRow + rowsBefore[(int) (parents - firstParent)];
  }

  @Override
  public void locate(long[] rows, int count, long[] parents, long[] positions) {
    if (runParents == 1) {
      // Every parent has as many, so there is nothing to shuffle.
      for (int i = 0; i < count; i++) {
        parents[i] = perRun.divide(rows[i]);
        positions[i] = rows[i] - parents[i] * runRows + 1;
      }
      return;
    }
    int member = 0;
    for (int i = 0; i < count; i++) {
      if (rows[i] < firstRow + rowsBefore[member] || rows[i] >= firstRow + rowsBefore[size]) {
        deal(rows[i] / runRows, rows[i] % runRows / groupRows);
        member = 0;
      }
      while (rows[i] >= firstRow + rowsBefore[member + 1]) {
        member++;
      }
      parents[i] = firstParent + member;
      positions[i] = rows[i] - firstRow - rowsBefore[member] + 1;
    }
  }

  private void deal(long run, long group) {
    firstParent = run * runParents + group * GROUP_SIZE;
    firstRow = run * runRows + group * groupRows;
    size = (int) Math.min(GROUP_SIZE, runParents - group * GROUP_SIZE);
    long pairCount = runParents / 2;
    long shift = Unsigned.multiplyHigh(bits.at(~run), pairCount);
    long pair = 0;
    for (int member = 0; member < size; member++) {
      long count;
      if (member % 2 == 1) {
        count = per.max() - pair;
      } else if (member == size - 1) {
        count = ((long) per.min() + per.max()) / 2;
      } else {
        pair =
            runParents <= GROUP_SIZE
                ? member / 2
                : pairs.apply((group * PAIRS_PER_GROUP + member / 2 + shift) % pairCount);
        count = per.min() + pair;
      }
      // The shuffle of Fisher and Yates, from the inside out.
      int other = 1 + (int) Unsigned.multiplyHigh(bits.at(firstParent + member), member + 1);
      rowsBefore[member + 1] = rowsBefore[other];
      rowsBefore[other] = count;
    }
    for (int member = 0; member < size; member++) {
      rowsBefore[member + 1] += rowsBefore[member];
    }
  }
}
