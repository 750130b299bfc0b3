package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import java.math.BigInteger;

/**
 * A subset of the numbers below a size that looks random, and whose members are found by their rank
 * in constant time. Runs of members and of others have geometric lengths, as if each number had
 * been kept by chance. One table holds the gaps before 65,536 members, and each block of that many
 * enters it at a place of its own. The members left over have a second table. Costs up to 1 MB.
 */
public final class OrderedSubset implements KeySampler {
  private static final int BLOCK_BITS = 16;
  private static final int BLOCK = 1 << BLOCK_BITS;

  private final long blocks;
  private final RandomBits entries;

  /** The numbers that all whole blocks skip, dealt evenly among them. */
  private final long skippedByBlocks;

  private final long perBlock;

  /** The 64 bits after the point of {@link #perBlock}, rounded down. */
  private final long perBlockFraction;

  /** For each n, the sum of a table's first n gaps. */
  private final long[] blockSums;

  private final long[] lastSums;

  public OrderedSubset(long size, long members, RandomBits bits) {
    blocks = members >> BLOCK_BITS;
    entries = bits.fork("entries");
    // One more gap follows the last member.
    int lastGaps = (int) (members % BLOCK) + 1;
    BigInteger skipped = BigInteger.valueOf(size - members);
    skippedByBlocks =
        skipped
            .multiply(BigInteger.valueOf(blocks * BLOCK))
            .divide(BigInteger.valueOf(members + 1))
            .longValue();
    BigInteger share =
        BigInteger.valueOf(skippedByBlocks)
            .shiftLeft(Long.SIZE)
            .divide(BigInteger.valueOf(Math.max(1, blocks)));
    perBlock = share.shiftRight(Long.SIZE).longValue();
    perBlockFraction = share.longValue();
    blockSums = sumsOfGaps(blocks > 0 ? BLOCK : 1, perBlock, bits.fork("blocks"));
    lastSums = sumsOfGaps(lastGaps, size - members - skippedByBlocks, bits.fork("last"));
  }

  /** Gives the member of each rank. It needs no bits, and the two arrays may be one. */
  @Override
  public void sample(RandomBits unused, long[] ranks, long[] members, int count) {
    for (int i = 0; i < count; i++) {
      long block = ranks[i] >> BLOCK_BITS;
      int place = (int) ranks[i] & (BLOCK - 1);
      members[i] =
          ranks[i]
              + (block == blocks
                  ? skippedByBlocks + lastSums[place + 1]
                  : skippedUpTo(block, place));
    }
  }

  private long skippedUpTo(long block, int place) {
    long draw = entries.at(block);
    int entry = (int) draw & (BLOCK - 1);
    int end = entry + place + 1;
    long inside = blockSums[end & (BLOCK - 1)] + (end >> BLOCK_BITS) * perBlock - blockSums[entry];
    // A block that must skip one more than the table does so at a random place.
    long next = block + (((draw >>> -BLOCK_BITS) - place - 1) >>> 63);
    return block * perBlock + Unsigned.multiplyHigh(perBlockFraction, next) + inside;
  }

  private static long[] sumsOfGaps(int count, long total, RandomBits bits) {
    long[] sums = new long[count + 1];
    // How many of the gaps are not empty.
    double expected = count * (total / Math.max(1, (double) total + count - 1));
    int runs =
        (int)
            Math.min(
                Math.min(count, total),
                Math.max(1, (long) (expected + RandomBits.fraction(bits.at(0)))));
    long[] skipped = lengths(runs, total, bits.fork("skipped"));
    long[] kept = lengths(runs, count, bits.fork("kept"));
    long gap = Unsigned.multiplyHigh(bits.at(1), count);
    for (int run = 0; run < runs; gap += kept[run++]) {
      sums[1 + (int) (gap % count)] = skipped[run];
    }
    for (int i = 0; i < count; i++) {
      sums[i + 1] += sums[i];
    }
    return sums;
  }

  /**
   * Geometric lengths from 1 with this total, shuffled. Each is from a quantile of its own, so that
   * their mix is right however often they repeat.
   */
  private static long[] lengths(int count, long total, RandomBits bits) {
    long[] lengths = new long[count];
    long left = total - count;
    double logOfGoingOn = -StrictMath.log1p((double) count / left);
    for (int i = 0; i < count; i++) {
      double quantile = (count - i - RandomBits.fraction(bits.at(i))) / count;
      // The longest comes last, and takes what makes the total exact.
      long more =
          i == count - 1 ? left : Math.min(left, (long) (StrictMath.log(quantile) / logOfGoingOn));
      left -= more;
      // The shuffle of Fisher and Yates, from the inside out.
      int other = (int) Unsigned.multiplyHigh(bits.at(~i), i + 1);
      lengths[i] = lengths[other];
      lengths[other] = 1 + more;
    }
    return lengths;
  }
}
