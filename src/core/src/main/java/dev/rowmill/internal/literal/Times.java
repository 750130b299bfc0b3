package dev.rowmill.internal.literal;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates, timestamps and durations as people spell them. A time with no offset is in UTC. */
public final class Times {
  /** Groups: the date, the time of day, AM or PM, and the offset. */
  private static final Pattern MOMENT =
      Pattern.compile(
          "(?i)(.{6,30}?)(?:(?:T|,? +)(\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?([AP]M)? ?(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?)?");

  private static final DateTimeFormatter CLOCK =
      format("H:mm[:ss[.[SSSSSSSSS][SSSSSSSS][SSSSSSS][SSSSSS][SSSSS][SSSS][SSS][SS][S]]]");

  /**
   * Where a day could pass for a month, only dots are taken: no country puts the month first with
   * them.
   */
  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "uuuuMMdd",
              "d.M.uuuu",
              "d[ ][-][MMMM][MMM][ ][-]uuuu",
              "[MMMM][MMM] d[,] uuuu")
          .map(Times::format)
          .toList();

  private static final Pattern DURATION_PART =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,18})?) ?([a-zµ]+) ?");

  /** More than lie between any two dates. */
  public static final int MOST_MONTHS = 120_000;

  private static final BigDecimal MOST_SECONDS =
      BigDecimal.valueOf(3_652_500 * ScalarType.SECONDS_PER_DAY);

  /** Why a time takes no M. */
  public static final String AMBIGUOUS_M =
      "1M could mean a month, a minute or a million; write 1mo for a month, 1min for a minute, or 1000000d";

  /** A capital M is sure to mean minutes only after hours, and months or minutes in ISO 8601. */
  private static final Pattern MONTHS_OR_MINUTES = Pattern.compile("[^PpTHh]*\\d ?M(?![a-zA-Z]).*");

  /** A duration. Its months have no fixed length, so they stand apart from the rest. */
  public record Span(int months, BigDecimal seconds) {}

  private Times() {}

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000L);
  }

  public static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  /** A timestamp, or the start of a date. */
  public static Instant instant(String text) {
    return instant(Literals.held(ScalarType.TIMESTAMP, Literals.value(ScalarType.TIMESTAMP, text)));
  }

  /** A duration that has no months, and is not negative. */
  public static Duration fixedDuration(String text) {
    Span span = duration(text);
    if (span.months() != 0) {
      throw new BadRequestException(
          Literals.quote(text) + " has no fixed length; write it in days, such as 30d");
    }
    if (span.seconds().signum() < 0 || span.seconds().compareTo(MOST_SECONDS) > 0) {
      throw new BadRequestException(Literals.quote(text) + " must be from 0 to 10,000 years");
    }
    return Duration.of(
        span.seconds()
            .movePointRight(ScalarType.TIMESTAMP_SCALE)
            .setScale(0, RoundingMode.CEILING)
            .longValue(),
        ChronoUnit.MICROS);
  }

  /** The days from 1970 to a date, or to a midnight. */
  public static BigDecimal days(String text) {
    BigDecimal[] daysAndRest =
        seconds(text).divideAndRemainder(BigDecimal.valueOf(ScalarType.SECONDS_PER_DAY));
    if (daysAndRest[1].signum() != 0) {
      throw new BadRequestException(
          Literals.quote(text) + " has a time of day, which a date cannot hold");
    }
    return daysAndRest[0].setScale(0);
  }

  /** The seconds from 1970 to a timestamp, or to the start of a date. */
  public static BigDecimal seconds(String text) {
    Matcher moment = MOMENT.matcher(text.strip());
    LocalDate date = moment.matches() ? date(moment.group(1)) : null;
    if (date == null) {
      throw new BadRequestException(
          Literals.quote(text)
              + (text.strip().matches("\\d\\d?[-/]\\d\\d?[-/]\\d\\d.*")
                  ? " could have the day or the month first; write it as 2024-12-31"
                  : " is not a date such as 2024-12-31, or a timestamp such as 2024-12-31T23:59:59Z"));
    }
    try {
      LocalTime time =
          moment.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(moment.group(2), CLOCK);
      if (moment.group(3) != null) {
        time =
            time.withHour(
                time.getHour() % 12
                    + (moment.group(3).equalsIgnoreCase("PM") || time.getHour() > 12 ? 12 : 0));
      }
      String offset = Objects.requireNonNullElse(moment.group(4), "Z");
      long seconds =
          date.toEpochSecond(
              time, Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
      long nanos = time.toNanoOfDay() % 1_000_000_000;
      return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().add(BigDecimal.valueOf(seconds));
    } catch (DateTimeException e) {
      throw new BadRequestException(Literals.quote(text) + " has no valid time of day or offset");
    }
  }

  /** Whether a timestamp's offset puts it on another day in UTC than the one that it names. */
  public static boolean isAnotherDayInUtc(String text) {
    Matcher moment = MOMENT.matcher(text.strip());
    return moment.matches()
        && seconds(text)
                .divide(BigDecimal.valueOf(ScalarType.SECONDS_PER_DAY), 0, RoundingMode.FLOOR)
                .compareTo(days(moment.group(1)))
            != 0;
  }

  /** The seconds from midnight to a time of day. */
  public static BigDecimal secondsOfDay(String text) {
    if (!text.strip()
        .matches("(?i)([01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)? ?([AP]M)?")) {
      throw new BadRequestException(
          Literals.quote(text) + " is not a time of day from 00:00 to 23:59:59");
    }
    return seconds("1970-01-01 " + text.strip());
  }

  /** A duration such as 90s, 1h30m, -2d, 1y6mo, PT15M or P1M. */
  public static Span duration(String text) {
    if (MONTHS_OR_MINUTES.matcher(text).matches()) {
      throw new BadRequestException(Literals.quote(text) + " is ambiguous: " + AMBIGUOUS_M);
    }
    String rest = text.strip().toLowerCase(Locale.ROOT);
    boolean negative = rest.startsWith("-");
    rest = rest.replaceFirst("^[-+]", "");
    if (rest.matches("p(\\d+[ymwd]){0,4}(t\\d.*)?")) {
      rest = rest.replaceFirst("^([^t]*)m", "$1mo").replaceAll("[pt]", "");
    }
    BigDecimal seconds = BigDecimal.ZERO;
    BigDecimal months = BigDecimal.ZERO;
    Matcher part = DURATION_PART.matcher(rest);
    int end = 0;
    for (; part.region(end, rest.length()).lookingAt(); end = part.end()) {
      BigDecimal count = new BigDecimal(part.group(1));
      if (part.group(2).matches("mos?|mons?|months?")) {
        months = months.add(count);
      } else if (part.group(2).matches("y|yrs?|years?")) {
        months = months.add(count.multiply(BigDecimal.valueOf(12)));
      } else {
        seconds = seconds.add(count.multiply(secondsIn(part.group(2), text)));
      }
    }
    if ((end == 0 || end < rest.length()) && !rest.equals("0")) {
      throw noDuration(text);
    }
    if (months.stripTrailingZeros().scale() > 0
        || months.compareTo(BigDecimal.valueOf(MOST_MONTHS)) > 0) {
      throw new BadRequestException(
          Literals.quote(text) + " must be a whole number of months, and 10,000 years at most");
    }
    return negative
        ? new Span(-months.intValue(), seconds.negate())
        : new Span(months.intValue(), seconds);
  }

  private static BigDecimal secondsIn(String unit, String text) {
    return new BigDecimal(
        switch (unit) {
          case "us", "µs", "microsecond", "microseconds" -> "0.000001";
          case "ms", "millisecond", "milliseconds" -> "0.001";
          case "s", "sec", "secs", "second", "seconds" -> "1";
          case "m", "min", "mins", "minute", "minutes" -> "60";
          case "h", "hr", "hrs", "hour", "hours" -> "3600";
          case "d", "day", "days" -> "86400";
          case "w", "week", "weeks" -> "604800";
          default -> throw noDuration(text);
        });
  }

  private static BadRequestException noDuration(String text) {
    return new BadRequestException(
        Literals.quote(text)
            + " is not a duration such as 90s, 1h30m or 2d; the units are us, ms, s, m, h, d, w, mo and y");
  }

  private static @Nullable LocalDate date(String text) {
    for (DateTimeFormatter spelling : DATES) {
      try {
        return LocalDate.parse(text, spelling);
      } catch (DateTimeParseException otherSpelling) {
        // The next may fit.
      }
    }
    return null;
  }

  private static DateTimeFormatter format(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
