package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.time.Days;
import dev.rowmill.spec.Kind;
import java.util.stream.IntStream;

/**
 * Writes dates as 2024-12-31, and timestamps as 2024-12-31T23:59:59Z with their type's fraction;
 * datetimes have no Z.
 */
final class TimeWriter extends SnippetWriter {
  private static final long MICROS_PER_MINUTE = 60_000_000;
  private static final int MINUTES_PER_DAY = 1440;

  /** "-12-31" for each day from the first of March, and "T23:59:" for each minute of a day. */
  private static final long[] DAYS =
      IntStream.range(0, 366)
          .mapToObj(Days::dateFromMarch)
          .mapToLong(day ->
              Snippets.of(
                  '-'
                      | two(day.getMonthValue()) << 8
                      | (long) '-' << 24
                      | two(day.getDayOfMonth()) << 32,
                  6))
          .toArray();

  private static final long[] MINUTES =
      IntStream.range(0, MINUTES_PER_DAY)
          .mapToLong(minute ->
              Snippets.of(
                  'T'
                      | two(minute / 60) << 8
                      | (long) ':' << 24
                      | two(minute % 60) << 32
                      | (long) ':' << 48,
                  7))
          .toArray();

  private final long[] values;
  private final boolean isDate;
  private final int fractionDigits;
  private final String zone;

  TimeWriter(NumberVector vector) {
    super(vector, vector.type().kind() == Kind.DATE ? 2 : vector.type().scale() > 3 ? 5 : 4);
    values = vector.unscaled();
    isDate = vector.type().kind() == Kind.DATE;
    fractionDigits = vector.type().scale();
    zone = vector.type().kind() == Kind.TIMESTAMP ? "Z" : "";
  }

  @Override
  public int maxBytes() {
    return "2024-12-31".length()
        + (isDate
            ? 0
            : "T23:59:59".length()
                + zone.length()
                + (fractionDigits == 0 ? 0 : 1 + fractionDigits));
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(
        Alphabet.DIGITS.and(isDate ? "-" : (fractionDigits == 0 ? "-T:" : "-T:.") + zone));
  }

  @Override
  public void prepare(int count) {
    if (!isDate) {
      splitOffClock(values, snippets[0], snippets[2], snippets[3], count);
      spellSeconds(snippets[3], snippets[snippets.length - 1], count);
    }
    spellDates(isDate ? values : snippets[0], snippets[0], snippets[1], count);
  }

  private static void splitOffClock(
      long[] times, long[] days, long[] clocks, long[] micros, int count) {
    for (int i = 0; i < count; i++) {
      long time = times[i] + Days.TO_EPOCH * MINUTES_PER_DAY * MICROS_PER_MINUTE;
      long minutes = time / MICROS_PER_MINUTE;
      long day = minutes / MINUTES_PER_DAY;
      micros[i] = time - minutes * MICROS_PER_MINUTE;
      clocks[i] = MINUTES[(int) (minutes - day * MINUTES_PER_DAY)];
      days[i] = day - Days.TO_EPOCH;
    }
  }

  /**
   * Spells seconds from the microseconds of each minute. The two arrays are one unless there are
   * six digits of fraction.
   */
  private void spellSeconds(long[] seconds, long[] rests, int count) {
    int length = fractionDigits == 0 ? 2 : 6;
    long kept = ~(-1L << (Byte.SIZE * length));
    long end =
        fractionDigits > 3
            ? Snippets.of(0, length)
            : Snippets.of((long) 'Z' << (Byte.SIZE * length), length + zone.length());
    int restLength = 3 + zone.length();
    for (int i = 0; i < count; i++) {
      long digits = Digits.eight(seconds[i]) | Digits.ASCII_ZEROS;
      rests[i] = Snippets.of(digits >>> 40 | 'Z' << 24, restLength);
      seconds[i] = (((digits & 0xFFFF) | '.' << 16 | digits >>> 16 << 24) & kept) | end;
    }
  }

  private static void spellDates(long[] days, long[] years, long[] monthsAndDays, int count) {
    for (int i = 0; i < count; i++) {
      long split = Days.split(days[i]);
      years[i] = Digits.four(Days.year(split)) | Snippets.of(Digits.ASCII_ZEROS, 4);
      monthsAndDays[i] = DAYS[Days.fromMarch(split)];
    }
  }

  private static long two(int value) {
    return Digits.four(value) >>> 16 | 0x3030;
  }
}
