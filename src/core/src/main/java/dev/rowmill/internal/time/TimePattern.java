package dev.rowmill.internal.time;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a pattern of strftime, with DuckDB's codes and English names. */
public final class TimePattern {
  private static final int MAX_LENGTH = 200;
  private static final Pattern PIECE = Pattern.compile("(?s)%[-:]?.?|[^%]+");
  private static final Map<String, String> SHORTHANDS =
      Map.of(
          "%c",
          "%Y-%m-%d %H:%M:%S",
          "%x",
          "%Y-%m-%d",
          "%X",
          "%H:%M:%S",
          "%T",
          "%H:%M:%S",
          "%h",
          "%b",
          "%f",
          "%g%:f");

  /** A stretch of a time's text. */
  public sealed interface Piece {}

  public record Constant(String text) implements Piece {}

  /** A text for each value of a part. */
  public record Field(TimePart part, IntFunction<String> text) implements Piece {}

  /** A text for each offset of a zone, in seconds. */
  public record Offset(IntFunction<String> text) implements Piece {}

  private TimePattern() {}

  /** The pattern of ISO 8601 for a type, with an offset for a timestamp. */
  public static String iso(ScalarType type) {
    String clock = "%X" + (type.scale() == 0 ? "" : type.scale() > 3 ? ".%f" : ".%g");
    return switch (type.kind()) {
      case DATE -> "%x";
      case TIME -> clock;
      case DATETIME -> "%xT" + clock;
      default -> "%xT" + clock + "%:z";
    };
  }

  /** The pieces of a pattern for values of a kind, in a zone. */
  public static List<Piece> parse(String pattern, Kind kind, Zone zone) {
    Checks.range("the length of a pattern for times", pattern.length(), 1, MAX_LENGTH);
    List<Piece> pieces = new ArrayList<>();
    for (String code : PIECE.matcher(pattern).results().map(MatchResult::group).toList()) {
      if (SHORTHANDS.containsKey(code)) {
        pieces.addAll(parse(SHORTHANDS.get(code), kind, zone));
      } else {
        pieces.add(code.startsWith("%") ? piece(code, kind, zone) : new Constant(code));
      }
    }
    if (kind == Kind.TIME
        && pieces.stream()
            .anyMatch(piece -> piece instanceof Field field && !field.part().isOfClock())) {
      throw new BadRequestException(
          "a time of day has no date, so " + Literals.quote(pattern) + " cannot be written");
    }
    return pieces;
  }

  private static Piece piece(String code, Kind kind, Zone zone) {
    int two = code.startsWith("%-") ? 1 : 2;
    return switch (code) {
      case "%%" -> new Constant("%");
      case "%Y" -> number(TimePart.YEAR, year -> year, 4);
      case "%y", "%-y" -> number(TimePart.YEAR, year -> year % 100, two);
      case "%G" -> number(TimePart.ISO_YEAR, year -> year, 4);
      case "%m", "%-m" ->
          number(TimePart.DAY_FROM_MARCH, day -> Days.dateFromMarch(day).getMonthValue(), two);
      case "%d", "%-d" ->
          number(TimePart.DAY_FROM_MARCH, day -> Days.dateFromMarch(day).getDayOfMonth(), two);
      case "%j", "%-j" -> number(TimePart.DAY_OF_YEAR, day -> day + 1, two == 1 ? 1 : 3);
      case "%B", "%b" ->
          new Field(
              TimePart.DAY_FROM_MARCH,
              day -> name(Days.dateFromMarch(day).getMonth(), code.equals("%b")));
      case "%A", "%a" ->
          new Field(TimePart.WEEKDAY, day -> name(DayOfWeek.of(day + 1), code.equals("%a")));
      case "%u" -> number(TimePart.WEEKDAY, day -> day + 1, 1);
      case "%w" -> number(TimePart.WEEKDAY, day -> (day + 1) % 7, 1);
      case "%V" -> number(TimePart.ISO_WEEK, week -> week, 2);
      case "%U" -> number(TimePart.WEEK_FROM_SUNDAY, week -> week, 2);
      case "%W" -> number(TimePart.WEEK_FROM_MONDAY, week -> week, 2);
      case "%H", "%-H" -> number(TimePart.MINUTE_OF_DAY, minute -> minute / 60, two);
      case "%I", "%-I" ->
          number(TimePart.MINUTE_OF_DAY, minute -> (minute / 60 + 11) % 12 + 1, two);
      case "%p" -> new Field(TimePart.MINUTE_OF_DAY, minute -> minute < 720 ? "AM" : "PM");
      case "%M", "%-M" -> number(TimePart.MINUTE_OF_DAY, minute -> minute % 60, two);
      case "%S", "%-S" -> number(TimePart.SECOND, second -> second, two);
      case "%g" -> number(TimePart.MILLISECOND, millis -> millis, 3);
      case "%:f" -> number(TimePart.MICROSECOND, micros -> micros, 3);
      case "%z" -> new Offset(seconds -> offset(seconds, seconds % 3600 == 0 ? 1 : 2));
      case "%:z" -> new Offset(seconds -> offset(seconds, 2));
      case "%Z" -> new Constant(kind == Kind.TIMESTAMP ? zone.name() : "");
      default ->
          throw new BadRequestException(
              Literals.quote(code)
                  + " is no code of strftime; some are %Y, %m, %d, %H, %M and %S, and %% is a percent sign");
    };
  }

  private static Piece number(TimePart part, IntUnaryOperator value, int digits) {
    return new Field(part, index -> padded(value.applyAsInt(index), digits));
  }

  /** From the constant's own name, since a JDK's texts can change. */
  private static String name(Enum<?> constant, boolean isShort) {
    String name = constant.name();
    return name.charAt(0) + name.substring(1, isShort ? 3 : name.length()).toLowerCase(Locale.ROOT);
  }

  /** Hours, or also minutes; and seconds where there are any, as before standard time. */
  private static String offset(int seconds, int fields) {
    int size = Math.abs(seconds);
    return (seconds < 0 ? "-" : "+")
        + padded(size / 3600, 2)
        + (fields > 1 ? ":" + padded(size / 60 % 60, 2) : "")
        + (size % 60 != 0 ? ":" + padded(size % 60, 2) : "");
  }

  private static String padded(int value, int digits) {
    String text = Integer.toString(value);
    return "0".repeat(Math.max(0, digits - text.length())) + text;
  }
}
