package dev.rowmill.internal.distribution;

import dev.rowmill.internal.time.Days;
import dev.rowmill.internal.time.Zone;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A calendar's weight from the start of about a year to any time in it, and the way back. It has a
 * step for each day, and all days share their hours, so that many blocks stay in the cache.
 * Immutable.
 */
final class CalendarBlock {
  static final long DAYS = 384;
  static final long MICROS = DAYS * Days.MICROS;
  private static final long HOUR = Days.MICROS / 24;

  final long number;

  /** The weight changes only at multiples of this. */
  final long grain;

  private final double[] ofHour;
  private final RunningWeights hours;

  /** Where each step starts: at a local midnight, or at a change of clock. */
  private final long[] edges;

  /** For each step, when its clocks show midnight, and the weight of its day. */
  private final long[] midnights;

  private final double[] ofDay;
  private final RunningWeights days;

  /** Growth counts from the block's start. */
  CalendarBlock(Distribution.Calendar calendar, long number) {
    this.number = number;
    ofHour =
        IntStream.range(0, 24)
            .mapToDouble(hour -> calendar.hours().isEmpty() ? 1 : calendar.hours().get(hour))
            .toArray();
    hours = new RunningWeights(Arrays.stream(ofHour).map(weight -> weight * HOUR).toArray());
    Staircase steps =
        new CalendarSteps(
                new Distribution.Calendar(
                    List.of(),
                    calendar.weekdays(),
                    calendar.months(),
                    calendar.growth(),
                    calendar.peaks(),
                    calendar.zone()))
            .over(
                new TimePoints(Kind.TIMESTAMP, MICROS, key -> number * MICROS + key),
                number * DAYS);
    int count = steps.weights().length;
    Zone zone = Zone.of(calendar.zone());
    edges =
        IntStream.rangeClosed(0, count)
            .mapToLong(step -> number * MICROS + steps.firstKey(step))
            .toArray();
    midnights =
        Arrays.stream(edges)
            .map(edge -> edge - Math.floorMod(edge + zone.offsetIn(zone.eraAt(edge)), Days.MICROS))
            .toArray();
    ofDay =
        IntStream.range(0, count)
            .mapToDouble(step -> steps.weights()[step] / steps.width(step))
            .toArray();
    days =
        new RunningWeights(
            IntStream.range(0, count)
                .mapToDouble(step -> weightIn(step, edges[step + 1]))
                .toArray());
    grain =
        LongStream.concat(Arrays.stream(edges), Arrays.stream(midnights))
            .map(Math::abs)
            .reduce(
                calendar.hours().isEmpty() ? Days.MICROS : HOUR, CalendarBlock::greatestDivisor);
  }

  double total() {
    return days.total();
  }

  /** For a time in the block, or at its end. */
  double weightBefore(long time) {
    int step = (int) Math.min(ofDay.length - 1, (time - edges[0]) / Days.MICROS);
    while (edges[step] > time) {
      step--;
    }
    while (step + 1 < ofDay.length && edges[step + 1] <= time) {
      step++;
    }
    return days.before(step) + weightIn(step, time);
  }

  long timeAt(double weight) {
    int step = days.stepAt(weight);
    double ofClock =
        (weight - days.before(step)) / ofDay[step] + clockBefore(edges[step] - midnights[step]);
    int hour = hours.stepAt(ofClock);
    return Math.min(
        edges[step + 1] - 1,
        midnights[step]
            + hour * HOUR
            + Math.min(HOUR - 1, (long) ((ofClock - hours.before(hour)) / ofHour[hour])));
  }

  private double weightIn(int step, long upTo) {
    return ofDay[step]
        * (clockBefore(upTo - midnights[step]) - clockBefore(edges[step] - midnights[step]));
  }

  /** The weight of the hours up to so long after midnight. */
  private double clockBefore(long micros) {
    int hour = (int) Math.min(23, micros / HOUR);
    return hours.before(hour) + ofHour[hour] * (double) (micros - hour * HOUR);
  }

  private static long greatestDivisor(long a, long b) {
    return b == 0 ? a : greatestDivisor(b, a % b);
  }
}
