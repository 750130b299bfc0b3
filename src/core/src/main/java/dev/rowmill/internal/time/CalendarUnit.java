package dev.rowmill.internal.time;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.random.Divisor;
import dev.rowmill.spec.BadRequestException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A unit to which times are cut, and in which their distance is counted. Times are microseconds.
 */
public enum CalendarUnit {
  YEAR(12, 0),
  QUARTER(3, 0),
  MONTH(1, 0),
  WEEK(0, 7 * Days.MICROS),
  DAY(0, Days.MICROS),
  HOUR(0, 3_600_000_000L),
  MINUTE(0, 60_000_000),
  SECOND(0, 1_000_000),
  MILLISECOND(0, 1000),
  MICROSECOND(0, 1);

  /** From the Monday 1 January of the year 1 to 1970. */
  private static final long TO_EPOCH = 719_162 * Days.MICROS;

  private final int months;
  private final long micros;

  @SuppressWarnings("ImmutableEnumChecker") // A divisor never changes.
  private final Divisor length;

  CalendarUnit(int months, long micros) {
    this.months = months;
    this.micros = micros;
    length = new Divisor(months + micros);
  }

  /** In any case, and also in the plural. */
  public static CalendarUnit named(String name) {
    List<String> names =
        Stream.of(values()).map(unit -> unit.name().toLowerCase(Locale.ROOT)).toList();
    int index = names.indexOf(name.toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
    if (index < 0) {
      throw new BadRequestException(
          "there is no unit " + Literals.quote(name) + Suggestions.among(name, names));
    }
    return values()[index];
  }

  public boolean isOfClock() {
    return compareTo(HOUR) >= 0;
  }

  /** The decimals of a second that the start of one can have. */
  public int digits() {
    return this == MICROSECOND ? 6 : this == MILLISECOND ? 3 : 0;
  }

  public long truncate(long time) {
    return months > 0
        ? Days.firstOf(index(time) * months) * Days.MICROS
        : index(time) * micros - TO_EPOCH;
  }

  /** How many starts of a unit are passed; but weeks are whole spans of seven days. */
  public long between(long from, long to) {
    return this == WEEK ? (Days.of(to) - Days.of(from)) / 7 : index(to) - index(from);
  }

  private long index(long time) {
    return length.divide(months > 0 ? Days.month(Days.of(time)) : time + TO_EPOCH);
  }
}
