package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.time.Days;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Kind;
import java.util.Arrays;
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

  /** The blocks that are held, and that one row can span. */
  private static final int MOST_BLOCKS = 256;

  private final Distribution.Calendar weights;
  private final CalendarSteps calendar;

  /** Blocks are immutable, so two threads at worst make one twice. */
  private final @Nullable CalendarBlock[] blocks = new CalendarBlock[MOST_BLOCKS];

  /** What growth leaves of a block that lies so many before the heaviest. */
  private final double[] fades = new double[MOST_BLOCKS];

  public CalendarDraws(Distribution.Calendar weights) {
    this.weights = weights;
    calendar = new CalendarSteps(weights);
    Arrays.setAll(
        fades,
        distance ->
            calendar.growthIn(
                (calendar.grows() ? -CalendarBlock.DAYS : CalendarBlock.DAYS) * distance));
  }

  /** One of the values that lie up to so many steps from the first, all as vectors hold them. */
  public long draw(Kind kind, long first, long step, long steps, long bits) {
    long unit = kind == Kind.DATE ? Days.MICROS : 1;
    long cell = Math.min(step, CalendarBlock.MICROS / unit + 1) * unit;
    // Each point stands for the cell of one step that it lies in, which has one weight throughout.
    long from =
        first * unit
            - (cell == SECOND
                ? Math.floorMod(first * unit, SECOND)
                : Math.floorMod(first * unit, cell));
    long to = from + (steps + 1) * cell;
    long firstBlock = Math.floorDiv(from, CalendarBlock.MICROS);
    long lastBlock = Math.floorDiv(to - 1, CalendarBlock.MICROS);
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
    double before = block(first).weightBefore(from);
    double upTo = block(last).weightBefore(to);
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

  private CalendarBlock block(long number) {
    int slot = (int) number & (MOST_BLOCKS - 1);
    CalendarBlock block = blocks[slot];
    if (block == null || block.number != number) {
      block = new CalendarBlock(weights, number);
      blocks[slot] = block;
    }
    return block;
  }
}
