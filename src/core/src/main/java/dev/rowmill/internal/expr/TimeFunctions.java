package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.WrittenTexts;
import dev.rowmill.internal.time.CalendarUnit;
import dev.rowmill.internal.time.Days;
import dev.rowmill.internal.time.Epoch;
import dev.rowmill.internal.time.TimePart;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The functions of dates and times, in UTC, with DuckDB's results. */
final class TimeFunctions {
  /** A field, as a function of a part. */
  private record Field(TimePart part, IntUnaryOperator value) {}

  private static final Map<String, Field> FIELDS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("year", new Field(TimePart.YEAR, year -> year)),
              Map.entry(
                  "quarter",
                  new Field(
                      TimePart.DAY_FROM_MARCH,
                      day -> (Days.dateFromMarch(day).getMonthValue() + 2) / 3)),
              Map.entry(
                  "month",
                  new Field(
                      TimePart.DAY_FROM_MARCH, day -> Days.dateFromMarch(day).getMonthValue())),
              Map.entry("week", new Field(TimePart.ISO_WEEK, week -> week)),
              Map.entry(
                  "day",
                  new Field(
                      TimePart.DAY_FROM_MARCH, day -> Days.dateFromMarch(day).getDayOfMonth())),
              Map.entry("dayofyear", new Field(TimePart.DAY_OF_YEAR, day -> day + 1)),
              Map.entry("dayofweek", new Field(TimePart.WEEKDAY, day -> (day + 1) % 7)),
              Map.entry("isodow", new Field(TimePart.WEEKDAY, day -> day + 1)),
              Map.entry("hour", new Field(TimePart.MINUTE_OF_DAY, minute -> minute / 60)),
              Map.entry("minute", new Field(TimePart.MINUTE_OF_DAY, minute -> minute % 60)),
              Map.entry("second", new Field(TimePart.SECOND, second -> second))));

  static final String FIELD_NAMES = String.join(" ", FIELDS.keySet());

  /** The texts of such a pattern are in the order of their times. */
  private static final Pattern LARGEST_UNIT_FIRST =
      Pattern.compile("[^%]*%Y([^%]*%m([^%]*%d([^%]*%H([^%]*%M([^%]*%S)?)?)?)?)?[^%]*");

  private TimeFunctions() {}

  static Node extract(Calls calls, String given, Node time) {
    if (given.equals("epoch")) {
      return epoch(calls, time);
    }
    String name = given.equals("dow") ? "dayofweek" : given.equals("doy") ? "dayofyear" : given;
    Field field = FIELDS.get(name);
    if (field == null) {
      throw new BadRequestException(
          "EXTRACT has no field "
              + Literals.quote(name)
              + Suggestions.among(name, FIELDS.keySet()));
    }
    Node times = Calendar.withClock(calls, time, name);
    if (!field.part().isOfClock()) {
      Numbers.require(times, Kind::hasDate, name, "a date");
    }
    long[] table =
        IntStream.range(0, field.part().count()).map(field.value()).asLongStream().toArray();
    return calls
        .keepingOrder(name.equals("year"))
        .longLoop(
            name,
            new NumberVector(
                ScalarType.LONG, 0, 0, Math.min(9999, LongStream.of(table).max().orElseThrow()), 0),
            (frame, out) -> {
              long[] micros = frame.longs(times);
              return count -> {
                field.part().fill(micros, out, count);
                for (int i = 0; i < count; i++) {
                  out[i] = table[(int) out[i]];
                }
              };
            },
            times);
  }

  /** Seconds from 1970, as a double. */
  static Node epoch(Calls calls, Node time) {
    int decimals =
        Math.max(
            1, Numbers.require(time, Kind::isTime, "epoch", "a date or timestamp").type().scale());
    Node exact =
        counted(calls, time, ScalarType.decimal(ScalarType.LONG_DIGITS, decimals), decimals);
    return Casts.to(calls, exact, ScalarType.DOUBLE);
  }

  /** The milliseconds from 1970 to a time, or the timestamp after so many. */
  static Node epochMillis(Calls calls, Node value) {
    if (value.type().kind().isTime()) {
      return counted(calls, value, ScalarType.LONG, 3);
    }
    Node millis =
        Numbers.require(
            value, Kind::isInteger, "epoch_ms", "a date, a timestamp or a whole number");
    return Calendar.addInterval(
        calls, Constants.of(calls, ScalarType.TIMESTAMP, "1970-01-01"), millis, "ms");
  }

  static Node strftime(Calls calls, Node time, String pattern) {
    Numbers.require(time, Kind::isTime, "strftime", "a date or timestamp");
    return calls
        .keepingOrder(LARGEST_UNIT_FIRST.matcher(pattern).matches())
        .loop(
            "strftime " + pattern,
            WrittenTexts.shapeOf(CellWriter.byPattern((NumberVector) time.shape(), pattern)),
            Traits.NONE,
            (frame, out) ->
                new WrittenTexts(
                        CellWriter.byPattern((NumberVector) frame.scalars(time), pattern),
                        (TextVector) out)
                    ::fill,
            time);
  }

  /** The start of the unit that a time lies in. A date gives a timestamp. */
  static Node truncate(Calls calls, String name, Node time) {
    Node times = Calendar.withClock(calls, time, "date_trunc");
    CalendarUnit unit = unitFor(name, times);
    NumberVector from = (NumberVector) times.shape();
    ScalarType type = times.type().withDigits(Math.min(times.type().scale(), unit.digits()));
    return calls
        .keepingOrder(true)
        .longLoop(
            "date_trunc " + unit,
            new NumberVector(
                type, from.scale(), unit.truncate(from.min()), unit.truncate(from.max()), 0),
            (frame, out) -> {
              long[] micros = frame.longs(times);
              return count -> {
                for (int i = 0; i < count; i++) {
                  out[i] = unit.truncate(micros[i]);
                }
              };
            },
            times);
  }

  static Node difference(Calls calls, String name, Node first, Node second) {
    Node from = Calendar.withClock(calls, first, "date_diff");
    Node to = Calendar.withClock(calls, second, "date_diff");
    CalendarUnit unit = unitFor(name, from);
    NumberVector starts = (NumberVector) from.shape();
    NumberVector ends = (NumberVector) to.shape();
    return calls.longLoop(
        "date_diff " + unit,
        new NumberVector(
            ScalarType.LONG,
            0,
            unit.between(starts.max(), ends.min()),
            unit.between(starts.min(), ends.max()),
            0),
        (frame, out) -> {
          long[] a = frame.longs(from);
          long[] b = frame.longs(to);
          return count -> {
            for (int i = 0; i < count; i++) {
              out[i] = unit.between(a[i], b[i]);
            }
          };
        },
        from,
        to);
  }

  private static CalendarUnit unitFor(String name, Node times) {
    CalendarUnit unit = CalendarUnit.named(name);
    if (!unit.isOfClock()) {
      Numbers.require(times, Kind::hasDate, "the unit " + name, "a date");
    }
    return unit;
  }

  private static Node counted(Calls calls, Node time, ScalarType type, int decimals) {
    Epoch epoch = new Epoch(time.type().kind(), decimals);
    NumberVector from = (NumberVector) time.shape();
    return calls
        .keepingOrder(true)
        .longLoop(
            "epoch",
            new NumberVector(type, type.scale(), epoch.of(from.min()), epoch.of(from.max()), 0),
            (frame, out) -> {
              long[] values = frame.longs(time);
              return count -> epoch.fill(values, out, count);
            },
            time);
  }
}
