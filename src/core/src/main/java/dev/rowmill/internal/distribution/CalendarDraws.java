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
  private static final long BLOCK_DAYS = 384;
  private static final long BLOCK = BLOCK_DAYS * Days.MICROS;
  private static final long HOUR = Days.MICROS / 24;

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
    long from = first * unit - Math.floorMod(first * unit, cell);
    long to = from + (steps + 1) * cell;
    long firstBlock = Math.floorDiv(from, BLOCK);
    long lastBlock = Math.floorDiv(to - 1, BLOCK);
    if (lastBlock - firstBlock >= MOST_BLOCKS) {
      throw new BadRequestException(
          "with a calendar, a row's min and max can lie 250 years apart at most");
    }
    double total = 0;
    for (long number = firstBlock; number <= lastBlock; number++) {
      Block block = cell > Days.MICROS ? null : block(number);
      if (block == null || block.grain % cell != 0) {
        return first
            + step
                * drawPointByPoint(
                    new TimePoints(kind, steps + 1, key -> first + key * step), bits);
      }
      total += fade(number, firstBlock, lastBlock) * (block.sumBefore(to) - block.sumBefore(from));
    }
    if (!(total > 0)) {
      throw CalendarSteps.noWeight();
    }
    double rest = RandomBits.fraction(bits) * total;
    for (long number = firstBlock; ; number++) {
      Block block = block(number);
      double fade = fade(number, firstBlock, lastBlock);
      double before = block.sumBefore(from);
      double own = fade * (block.sumBefore(to) - before);
      if (rest < own || number == lastBlock) {
        return first
            + step
                * Math.max(0, Math.min(steps, (block.timeAt(before + rest / fade) - from) / cell));
      }
      rest -= own;
    }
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

    private final long[] edges;
    private final double[] sums;
    private final double[] densities;

    /**
     * The step at the start of each hour, and at even shares of the weight: where searches begin.
     */
    private final int[] byHour = new int[(int) (BLOCK / HOUR)];

    private final int[] byShare;
    private final double sharesPerWeight;

    Block(long start, Staircase steps) {
      this.start = start;
      double[] weights = steps.weights();
      edges = IntStream.rangeClosed(0, weights.length).mapToLong(steps::firstKey).toArray();
      sums = steps.sums();
      densities =
          IntStream.range(0, weights.length)
              .mapToDouble(step -> weights[step] / steps.width(step))
              .toArray();
      grain = Arrays.stream(edges).reduce(0, Block::greatestDivisor);
      for (int hour = 1; hour < byHour.length; hour++) {
        byHour[hour] = stepAt(hour * HOUR, byHour[hour - 1]);
      }
      byShare = new int[2 * weights.length + 1];
      sharesPerWeight = (byShare.length - 1) / sums[weights.length];
      for (int share = 1; share < byShare.length; share++) {
        byShare[share] = stepOfSum((share - 0.001) / sharesPerWeight, byShare[share - 1]);
      }
    }

    /** The weight of this block's part of all earlier times. */
    double sumBefore(long time) {
      long offset = time - start;
      if (offset <= 0 || offset >= BLOCK) {
        return offset <= 0 ? 0 : sums[densities.length];
      }
      int step = stepAt(offset, byHour[(int) (offset / HOUR)]);
      return sums[step] + densities[step] * (double) (offset - edges[step]);
    }

    long timeAt(double sum) {
      int step =
          stepOfSum(sum, byShare[Math.min(byShare.length - 1, (int) (sum * sharesPerWeight))]);
      return start
          + Math.min(
              edges[step + 1] - 1, edges[step] + (long) ((sum - sums[step]) / densities[step]));
    }

    private int stepAt(long offset, int step) {
      while (edges[step + 1] <= offset) {
        step++;
      }
      return step;
    }

    private int stepOfSum(double sum, int step) {
      while (step + 1 < densities.length && sums[step + 1] <= sum) {
        step++;
      }
      return step;
    }

    private static long greatestDivisor(long a, long b) {
      return b == 0 ? a : greatestDivisor(b, a % b);
    }
  }
}
