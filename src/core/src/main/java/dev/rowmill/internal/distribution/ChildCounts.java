package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Growth;
import java.util.function.Supplier;

/**
 * How many rows each parent has, such that any row finds its parent without a scan. Not
 * thread-safe.
 */
public interface ChildCounts {
  /** Gives each thread its counts. Whatever is costly to build, they share. */
  static Supplier<ChildCounts> of(Growth.PerParent per, RandomBits tableBits) {
    RandomBits bits = tableBits.fork("").fork("children");
    if (per.counts().isUniform()) {
      return () -> new UniformChildCounts(per, bits);
    }
    ChildCounts shared = new SkewedChildCounts(per, bits);
    return () -> shared;
  }

  /** The rows of that many parents, which is also the first row of the next. */
  long rowsOf(long parents);

  /** For each row, its parent and its place among that parent's rows, from 1. */
  void locate(long[] rows, int count, long[] parents, long[] positions);

  /**
   * Refuses that many runs of parents with that many rows each, if a long cannot count one more.
   */
  static void checkFit(long runs, long runRows) {
    if (runRows > 0 && runs >= Long.MAX_VALUE / runRows) {
      throw new BadRequestException("the table would have more than the limit of 2^63 - 1 rows");
    }
  }
}
