package dev.rowmill.internal.time;

import dev.rowmill.spec.ScalarType;
import java.time.LocalDate;

/**
 * Arithmetic on days from 1970, after Neri and Schneider, "Euclidean affine functions and their
 * application to calendar algorithms", 2022. Years start in March here, so that the leap day comes
 * last.
 */
public final class Days {
  public static final long MICROS = ScalarType.SECONDS_PER_DAY * 1_000_000;

  /** The days from the first of March in the year 0, when a cycle of 400 years starts, to 1970. */
  public static final long TO_EPOCH = 719_468;

  /** The first of January, from March. */
  private static final int NEW_YEAR = 306;

  private static final int DAY_BITS = 9;

  public static final int CYCLE_DAYS = 146_097;
  private static final int CYCLE_MONTHS = 400 * 12;

  /** The first day of each month in the first cycle. */
  private static final int[] MONTH_STARTS = monthStarts();

  private Days() {}

  public static long of(long micros) {
    return (micros + TO_EPOCH * MICROS) / MICROS - TO_EPOCH;
  }

  /** A day split into its year and its place in that, for {@link #year} and {@link #fromMarch}. */
  public static long split(long day) {
    long quarters = 4 * (day + TO_EPOCH) + 3;
    long century = (quarters * 963_315_389) >>> 47; // quarters / 146,097
    long ofCentury = (quarters - century * CYCLE_DAYS) | 3;
    long year = (ofCentury * 2_939_745) >>> 32; // ofCentury / 1461
    return (100 * century + year) << DAY_BITS | (ofCentury - year * 1461) >>> 2;
  }

  public static long year(long split) {
    return (split + (1 << DAY_BITS) - NEW_YEAR) >>> DAY_BITS;
  }

  public static int fromMarch(long split) {
    return (int) split & ((1 << DAY_BITS) - 1);
  }

  /** A date, in a year with a leap day, that lies so many days after the first of March. */
  public static LocalDate dateFromMarch(int days) {
    return LocalDate.of(2023, 3, 1).plusDays(days);
  }

  /** From 0 for Monday. */
  public static int weekday(long day) {
    return (int) ((day + TO_EPOCH + 2) % 7);
  }

  /** The months from January of the year 0 to that of a day. */
  public static long month(long day) {
    long split = split(day);
    return (split >>> DAY_BITS) * 12 + (5 * fromMarch(split) + 2) / 153 + 2;
  }

  /** The first day of a {@link #month}. */
  public static long firstOf(long month) {
    long cycle = Math.floorDiv(month - 2, CYCLE_MONTHS);
    return cycle * CYCLE_DAYS + MONTH_STARTS[(int) (month - 2 - cycle * CYCLE_MONTHS)];
  }

  /** From 0 for the first of January. */
  public static long ofYear(long day) {
    return day - firstOf(12 * year(split(day)));
  }

  private static int[] monthStarts() {
    int[] starts = new int[CYCLE_MONTHS];
    for (int month = 0; month < CYCLE_MONTHS; month++) {
      int year = month / 12;
      starts[month] =
          365 * year + year / 4 - year / 100 + (153 * (month % 12) + 2) / 5 - (int) TO_EPOCH;
    }
    return starts;
  }
}
