package dev.rowmill.internal.time;

import dev.rowmill.spec.Kind;
import java.math.BigDecimal;

/** Months added to dates and times as vectors hold them: in days, or in microseconds. */
public final class Months {
  /** The mean length of a month, which is what one counts for in a curve. */
  public static final BigDecimal MEAN_SECONDS = BigDecimal.valueOf(2_629_746);

  private Months() {}

  /** Some seconds, and some months at their mean length. */
  public static BigDecimal meanSeconds(BigDecimal seconds, int months) {
    return months == 0 ? seconds : seconds.add(MEAN_SECONDS.multiply(BigDecimal.valueOf(months)));
  }

  /** A month later than the 31st is the last day of a shorter month. */
  public static long add(Kind kind, long time, long months) {
    long day = kind == Kind.DATE ? time : Days.of(time);
    long month = Days.month(day);
    long later =
        Math.min(
            Days.firstOf(month + months) + day - Days.firstOf(month),
            Days.firstOf(month + months + 1) - 1);
    return time + (later - day) * (kind == Kind.DATE ? 1 : Days.MICROS);
  }

  /** A bound below the days of so many months in a row, whose count can be negative. */
  public static long fewestDays(int months) {
    return months < 0
        ? months / 12 * 366L + months % 12 * 31L
        : months / 12 * 365L + Math.max(0, months % 12 * 30 - 2);
  }

  /** The most months that can be added to one time without passing another. */
  public static long between(Kind kind, long from, long to) {
    long months =
        kind == Kind.DATE
            ? Days.month(to) - Days.month(from)
            : Days.month(Days.of(to)) - Days.month(Days.of(from));
    return add(kind, from, months) > to ? months - 1 : months;
  }
}
