package dev.rowmill.internal.time;

import dev.rowmill.internal.random.Divisor;

/** A small number that a time has. Each field of a date or a clock is looked up by one of these. */
public enum TimePart {
  /** A zone can move the first and the last day into the years 0 and 10,000. */
  YEAR(10_001),
  DAY_FROM_MARCH(366),
  DAY_OF_YEAR(366),
  WEEKDAY(7),
  ISO_YEAR(10_001),
  ISO_WEEK(54),
  WEEK_FROM_SUNDAY(54),
  WEEK_FROM_MONDAY(54),
  MINUTE_OF_DAY(1440, 60_000_000),
  SECOND(60, 1_000_000),
  MILLISECOND(1000, 1000),
  MICROSECOND(1000, 1);

  private final int count;

  @SuppressWarnings("ImmutableEnumChecker") // A divisor never changes.
  private final Divisor unit;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Divisor round;

  TimePart(int count) {
    this(count, Days.MICROS);
  }

  TimePart(int count, long micros) {
    this.count = count;
    unit = new Divisor(micros);
    round = new Divisor(count);
  }

  /** Every value is below this. */
  public int count() {
    return count;
  }

  public boolean isOfClock() {
    return compareTo(MINUTE_OF_DAY) >= 0;
  }

  /** Sets the first parts from as many times, in microseconds. The two arrays may be one. */
  public void fill(long[] times, long[] parts, int cells) {
    if (isOfClock()) {
      fillOfClock(times, parts, cells);
      return;
    }
    for (int i = 0; i < cells; i++) {
      long day = Days.of(times[i]);
      parts[i] =
          switch (this) {
            case YEAR -> Days.year(Days.split(day));
            case DAY_FROM_MARCH -> Days.fromMarch(Days.split(day));
            case DAY_OF_YEAR -> Days.ofYear(day);
            case WEEKDAY -> Days.weekday(day);
            case ISO_YEAR -> Days.year(Days.split(thursday(day)));
            case ISO_WEEK -> Days.ofYear(thursday(day)) / 7 + 1;
            case WEEK_FROM_SUNDAY -> (Days.ofYear(day) + 7 - Days.weekday(day + 1)) / 7;
            default -> (Days.ofYear(day) + 7 - Days.weekday(day)) / 7;
          };
    }
  }

  private void fillOfClock(long[] times, long[] parts, int cells) {

    for (int i = 0; i < cells; i++) {
      long units = unit.divide(times[i] + Days.TO_EPOCH * Days.MICROS);
      parts[i] = units - round.divide(units) * count;
    }
  }

  /** An ISO week belongs to the year of its Thursday. */
  private static long thursday(long day) {
    return day - Days.weekday(day) + 3;
  }
}
