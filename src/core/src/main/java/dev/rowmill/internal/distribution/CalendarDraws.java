package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.time.Days;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Kind;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws from a calendar between bounds that differ for each row, by inverting the sum of its
 * weights. Those sums are kept for blocks of about a year. Thread-safe.
 */
public final class CalendarDraws {
  /**
   * The usual step, by which the JIT divides quickly. Every hour and every change of clock is a
   * multiple of it.
   */
  private static final long SECOND = 1_000_000;

  private static final long BLOCK_DAYS = 384;
  private static final long BLOCK = BLOCK_DAYS * Days.MICROS;

  /** The blocks that are held, and that one row can span. */
  private static final int MOST_BLOCKS = 256;

  private final CalendarSteps calendar;

  /** Blocks are immutable, so two threads at worst make one twice. */
  private final @Nullable Block[] blocks = new Block[MOST_BLOCKS];

  /** What growth leaves of a block that lies so many before the heaviest. */
  private final double[] fades = new double[MOST_BLOCKS];

  public CalendarDraws(Distribution.Calendar weights) {
    calendar = new CalendarSteps(weights);
    Arrays.setAll(
        fades,
        distance -> calendar.growthIn((calendar.grows() ? -BLOCK_DAYS : BLOCK_DAYS) * distance));
  }

  /** One of the values that lie up to so many steps from the first, all as vectors hold them. */
  public long draw(Kind kind, long first, long step, long steps, long bits) {
    long unit = kind == Kind.DATE ? Days.MICROS : 1;
    long cell = Math.min(step, BLOCK / unit + 1) * unit;
    // Each point stands for the cell of one step that it lies in, which has one weight throughout.
    long from =
        first * unit
            - (cell == SECOND
                ? Math.floorMod(first * unit, SECOND)
                : Math.floorMod(first * unit, cell));
    long to = from + (steps + 1) * cell;
    long firstBlock = Math.floorDiv(from, BLOCK);
    long lastBlock = Math.floorDiv(to - 1, BLOCK);
    if (lastBlock - firstBlock >= MOST_BLOCKS) {
      throw new BadRequestException(
          "with a calendar, a row's min and max can lie 250 years apart at most");
    }
    for (long number = firstBlock; number <= lastBlock; number++) {
      if (cell > Days.MICROS || (cell != SECOND && block(number).grain % cell != 0)) {
        return first
            + step
                * drawPointByPoint(
                    new TimePoints(kind, steps + 1, key -> first + key * step), bits);
      }
    }
    long offset = timeBetween(from, to, firstBlock, lastBlock, RandomBits.fraction(bits)) - from;
    return first
        + step * Math.max(0, Math.min(steps, cell == SECOND ? offset / SECOND : offset / cell));
  }

  /** The time at a share of the weight between two others, which lie in these blocks. */
  private long timeBetween(long from, long to, long first, long last, double share) {
    double before = block(first).sumBefore(from);
    double upTo = block(last).sumBefore(to);
    double total = 0;
    for (long number = first; number <= last; number++) {
      total +=
          fade(number, first, last)
              * ((number == last ? upTo : block(number).total()) - (number == first ? before : 0));
    }
    if (!(total > 0)) {
      throw CalendarSteps.noWeight();
    }
    double rest = share * total + fade(first, first, last) * before;
    long number = first;
    for (; number < last && rest >= fade(number, first, last) * block(number).total(); number++) {
      rest -= fade(number, first, last) * block(number).total();
    }
    return block(number).timeAt(rest / fade(number, first, last));
  }

  /** For a step that does not divide the calendar's hours or days. */
  private long drawPointByPoint(TimePoints points, long bits) {
    return calendar.over(points).keyAt(RandomBits.fraction(bits));
  }

  private double fade(long number, long first, long last) {
    return fades[(int) (calendar.grows() ? last - number : number - first)];
  }

  private Block block(long number) {
    int slot = (int) number & (MOST_BLOCKS - 1);
    Block block = blocks[slot];
    if (block == null || block.start != number * BLOCK) {
      block =
          new Block(
              number * BLOCK,
              calendar.over(
                  new TimePoints(Kind.TIMESTAMP, BLOCK, key -> number * BLOCK + key),
                  number * BLOCK_DAYS));
      blocks[slot] = block;
    }
    return block;
  }

  private static final class Block {
    final long start;

    /** Every step is a multiple of this long. */
    final long grain;

    private final int steps;

    /**
     * For each step where it starts, and then the weight before it: side by side, to share a line
     * of the cache.
     */
    private final double[] edgesAndSums;

    /** The step at even shares of the weight, where a search begins. */
    private final char[] byShare;

    private final double sharesPerWeight;

    Block(long start, Staircase staircase) {
      this.start = start;
      double[] sums = staircase.sums();
      steps = sums.length - 1;
      edgesAndSums = new double[2 * sums.length];
      Arrays.setAll(
          edgesAndSums, i -> i % 2 == 0 ? (double) staircase.firstKey(i / 2) : sums[i / 2]);
      grain =
          IntStream.rangeClosed(0, steps)
              .mapToLong(staircase::firstKey)
              .reduce(0, Block::greatestDivisor);
      byShare = new char[4 * steps + 1];
      sharesPerWeight = 4 * steps / sums[steps];
      for (int share = 1; share < byShare.length; share++) {
        byShare[share] = (char) stepOfSum((share - 0.001) / sharesPerWeight, byShare[share - 1]);
      }
    }

    double total() {
      return sum(steps);
    }

    /** The weight of this block before a time in it, or at its end. */
    double sumBefore(long time) {
      double offset = (double) (time - start);
      if (offset == BLOCK) {
        return total();
      }
      // Nearly all steps have one length.
      int step = Math.min(steps - 1, (int) (offset * steps * (1.0 / BLOCK)));
      while (edge(step) > offset) {
        step--;
      }
      while (edge(step + 1) <= offset) {
        step++;
      }
      return sum(step)
          + (sum(step + 1) - sum(step)) * ((offset - edge(step)) / (edge(step + 1) - edge(step)));
    }

    long timeAt(double sum) {
      int step =
          stepOfSum(sum, byShare[Math.min(byShare.length - 1, (int) (sum * sharesPerWeight))]);
      double within =
          (sum - sum(step)) / (sum(step + 1) - sum(step)) * (edge(step + 1) - edge(step));
      return start + Math.min((long) edge(step + 1) - 1, (long) edge(step) + (long) within);
    }

    private int stepOfSum(double sum, int step) {
      while (step + 1 < steps && sum(step + 1) <= sum) {
        step++;
      }
      return step;
    }

    private double edge(int step) {
      return edgesAndSums[2 * step];
    }

    private double sum(int step) {
      return edgesAndSums[2 * step + 1];
    }

    private static long greatestDivisor(long a, long b) {
      return b == 0 ? a : greatestDivisor(b, a % b);
    }
  }
}
