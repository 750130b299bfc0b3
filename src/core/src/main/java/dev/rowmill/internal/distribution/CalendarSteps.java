package dev.rowmill.internal.distribution;

import dev.rowmill.internal.time.Days;
import dev.rowmill.internal.time.Zone;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a calendar over some dates or times into a {@link Staircase}, with a step for each hour or
 * day. Immutable.
 */
public final class CalendarSteps {
  /** 228 years of hours, or 5,475 of days. */
  private static final int MOST_STEPS = 2_000_000;

  private static final long HOUR = Days.MICROS / 24;
  private static final double DAYS_PER_YEAR = 365.2425;

  private final Distribution.Calendar calendar;
  private final Zone zone;
  private final Map<Long, Double> peaks = new HashMap<>();

  CalendarSteps(Distribution.Calendar calendar) {
    this.calendar = calendar;
    zone = Zone.of(calendar.zone());
    calendar.peaks().forEach((date, factor) -> peaks.put(date.toEpochDay(), factor));
  }

  static Staircase staircase(Distribution.Calendar calendar, Domain.@Nullable Ordered range) {
    if (range == null) {
      throw needsTimes();
    }
    check(calendar, range.type());
    return new CalendarSteps(calendar).over(TimePoints.of(range));
  }

  /** Refuses a calendar that says what values of this type do not have. */
  public static void check(Distribution.Calendar calendar, ScalarType type) {
    Kind kind = type.kind();
    if (!kind.isTime()) {
      throw needsTimes();
    }
    if (kind != Kind.TIMESTAMP && !calendar.zone().equals(Zone.UTC.name())) {
      throw new BadRequestException(
          "a " + type + " has no zone, so its calendar takes none; a timestamp has");
    }
    if (kind == Kind.DATE && !calendar.hours().isEmpty()) {
      throw new BadRequestException(
          "a date has no hours, so its calendar takes none; a timestamp has");
    }
    if (kind == Kind.TIME
        && !(calendar.weekdays().isEmpty()
            && calendar.months().isEmpty()
            && calendar.peaks().isEmpty()
            && calendar.growth() == 0)) {
      throw new BadRequestException("a time of day has no date, so its calendar takes only hours");
    }
  }

  /** The steps of points of which some have weight. */
  Staircase over(TimePoints points) {
    // Growth counts from the heavier end, so that nothing overflows.
    Staircase steps = over(points, Days.of(points.microsAt(grows() ? points.count() - 1 : 0)));
    if (Arrays.stream(steps.weights()).noneMatch(weight -> weight > 0)) {
      throw noWeight();
    }
    return steps;
  }

  /** Each key weighs what its time does, with growth counted from that day. */
  Staircase over(TimePoints points, long baseDay) {
    LongStream.Builder edges = LongStream.builder().add(0);
    DoubleStream.Builder weights = DoubleStream.builder();
    long unit = calendar.hours().isEmpty() ? Days.MICROS : HOUR;
    long lastDay = Long.MIN_VALUE;
    double ofDay = 0;
    int steps = 0;
    for (long key = 0; key < points.count(); ) {
      if (++steps > MOST_STEPS) {
        throw new BadRequestException(
            "a calendar can span 200 years with hours, and 5,000 without; give a nearer min and max");
      }
      long time = points.microsAt(key);
      long local = time + zone.offsetIn(zone.eraAt(time));
      long day = Days.of(local);
      ofDay = day == lastDay ? ofDay : weightOf(day) * growthIn(day - baseDay);
      lastDay = day;
      long end =
          points.firstFrom(
              Math.min(zone.nextChange(time), time + unit - Math.floorMod(local, unit)));
      weights.add(
          ofDay
              * weight(calendar.hours(), (local - day * Days.MICROS) / HOUR)
              * (double) (end - key));
      edges.add(end);
      key = end;
    }
    return new Staircase(edges.build().toArray(), weights.build().toArray());
  }

  boolean grows() {
    return calendar.growth() > 0;
  }

  double growthIn(long days) {
    return calendar.growth() == 0 ? 1 : StrictMath.pow(1 + calendar.growth(), days / DAYS_PER_YEAR);
  }

  static BadRequestException noWeight() {
    return new BadRequestException("the calendar puts no weight on any value from min to max");
  }

  private double weightOf(long day) {
    return weight(calendar.weekdays(), Days.weekday(day))
        * weight(calendar.months(), Days.month(day) % 12)
        * peaks.getOrDefault(day, 1.0);
  }

  private static double weight(List<Double> weights, long index) {
    return weights.isEmpty() ? 1 : weights.get((int) index);
  }

  private static BadRequestException needsTimes() {
    return new BadRequestException("calendar needs a range of dates or times");
  }
}
