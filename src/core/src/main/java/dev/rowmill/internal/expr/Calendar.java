package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.random.Divisor;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.ToIntFunction;

/** The operations on dates and timestamps, in UTC. */
final class Calendar {
  private static final int REMEMBERED_DAYS = 2048;

  private Calendar() {}

  /** A date plus or minus days is a date, and the difference of two dates is their days apart. */
  static Node apply(Calls calls, Arithmetic operator, Node left, Node right) {
    Kind a = left.type().kind();
    Kind b = right.type().kind();
    if (operator == Arithmetic.SUBTRACT && a == Kind.DATE && b == Kind.DATE) {
      return operator.exact(calls, ScalarType.LONG, 0, left, right);
    }
    boolean adds = operator == Arithmetic.ADD;
    if ((a == Kind.DATE && b.isInteger() && (adds || operator == Arithmetic.SUBTRACT))
        || (a.isInteger() && b == Kind.DATE && adds)) {
      return operator.exact(calls, ScalarType.DATE, 0, left, right);
    }
    throw new BadRequestException(
        "a date takes + or - with a number of days, an INTERVAL or another date, and a timestamp with an INTERVAL; got "
            + left.type()
            + " and "
            + right.type());
  }

  /**
   * A timestamp, also from a date. A month later than the 31st is the last day of a shorter month.
   */
  static Node addInterval(Calls calls, Node time, Node count, String unit) {
    Node start =
        Casts.to(
            calls,
            Numbers.require(time, Kind::isTime, "an INTERVAL", "a date or timestamp"),
            ScalarType.TIMESTAMP);
    Node counts = Numbers.require(count, Kind::isInteger, "an INTERVAL", "a whole number");
    int months = unit.matches("(?i)years?") ? 12 : unit.matches("(?i)months?") ? 1 : 0;
    if (months == 0) {
      BigDecimal seconds = Times.duration("1" + unit.toLowerCase(Locale.ROOT));
      return Offsets.add(
          calls,
          start,
          Arithmetic.MULTIPLY.apply(
              calls,
              Casts.to(calls, counts, ScalarType.decimal(19, 0)),
              Constants.number(calls, seconds)),
          true);
    }
    return calls.longs(
        "add months " + months,
        (NumberVector) Calls.any(start.type()),
        frame -> {
          long[] micros = frame.longs(start);
          long[] steps = frame.longs(counts);
          return i -> {
            long days = Math.floorDiv(micros[i], Casts.MICROS_PER_DAY);
            long later =
                LocalDate.ofEpochDay(days)
                    .plusMonths(Math.multiplyExact(steps[i], months))
                    .toEpochDay();
            return Math.addExact(micros[i], Math.multiplyExact(later - days, Casts.MICROS_PER_DAY));
          };
        },
        start,
        counts);
  }

  /** The year, month, day, hour, minute or second. */
  static Node part(Calls calls, String name, Node time) {
    Node times =
        Casts.to(
            calls,
            Numbers.require(time, Kind::isTime, name, "a date or timestamp"),
            ScalarType.TIMESTAMP);
    return calls.longLoop(
        name,
        new NumberVector(ScalarType.LONG, 0, 0, 9999, 0),
        switch (name) {
          case "year" -> ofDay(times, LocalDate::getYear);
          case "month" -> ofDay(times, LocalDate::getMonthValue);
          case "day" -> ofDay(times, LocalDate::getDayOfMonth);
          case "hour" -> ofClock(times, 3600, 24);
          case "minute" -> ofClock(times, 60, 60);
          case "second" -> ofClock(times, 1, 60);
          default ->
              throw new BadRequestException(
                  "EXTRACT takes year, month, day, hour, minute or second, but got " + name);
        },
        times);
  }

  /** The loop remembers the days that it has met, of which a column has few. */
  private static BiFunction<Frame, long[], IntConsumer> ofDay(
      Node times, ToIntFunction<LocalDate> part) {
    return (frame, out) -> {
      long[] micros = frame.longs(times);
      int[] days = new int[REMEMBERED_DAYS];
      Arrays.fill(days, Integer.MIN_VALUE);
      int[] parts = new int[REMEMBERED_DAYS];
      return count -> {
        for (int i = 0; i < count; i++) {
          int day = (int) Math.floorDiv(micros[i], Casts.MICROS_PER_DAY);
          int slot = day & (REMEMBERED_DAYS - 1);
          if (days[slot] != day) {
            days[slot] = day;
            parts[slot] = part.applyAsInt(LocalDate.ofEpochDay(day));
          }
          out[i] = parts[slot];
        }
      };
    };
  }

  private static BiFunction<Frame, long[], IntConsumer> ofClock(
      Node times, int unitSeconds, int units) {
    Divisor unit = new Divisor(unitSeconds * 1_000_000L);
    Divisor round = new Divisor(units);
    return (frame, out) -> {
      long[] micros = frame.longs(times);
      return count -> {
        for (int i = 0; i < count; i++) {
          long ofDay = unit.divide(Math.floorMod(micros[i], Casts.MICROS_PER_DAY));
          out[i] = ofDay - round.divide(ofDay) * units;
        }
      };
    };
  }
}
