package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.time.Days;
import dev.rowmill.internal.time.Months;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.LongUnaryOperator;

/** Arithmetic on dates and times, in UTC. */
final class Calendar {
  private Calendar() {}

  /**
   * A date plus or minus days is a date, and plus a time a datetime. The difference of two dates is
   * their days apart.
   */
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
    if (adds && a == Kind.TIME && b == Kind.DATE) {
      return apply(calls, operator, right, left);
    }
    if (adds && a == Kind.DATE && b == Kind.TIME) {
      return operator.exact(
          calls,
          ScalarType.DATETIME.withDigits(right.type().scale()),
          ScalarType.TIMESTAMP_SCALE,
          convert(calls, left, ScalarType.DATETIME),
          right);
    }
    throw new BadRequestException(
        "a date takes + or - with a number of days, an INTERVAL or another date, and a timestamp with an INTERVAL; got "
            + left.type()
            + " and "
            + right.type()
            + "; date_diff counts the units between two times");
  }

  /** A date becomes a timestamp, and a time of day goes round past midnight. */
  static Node addInterval(Calls calls, Node time, Node count, String unit) {
    Node start = withClock(calls, time, "an INTERVAL");
    Node counts = Numbers.require(count, Kind::isInteger, "an INTERVAL", "a whole number");
    Times.Span span = Times.duration("1" + unit.toLowerCase(Locale.ROOT));
    if (span.months() != 0) {
      return addMonths(
          calls,
          Numbers.require(start, Kind::hasDate, "an INTERVAL of months", "a date"),
          Arithmetic.MULTIPLY.apply(
              calls,
              Casts.to(calls, counts, ScalarType.LONG),
              Constants.number(calls, BigDecimal.valueOf(span.months()))));
    }
    Node seconds =
        Arithmetic.MULTIPLY.apply(
            calls,
            Casts.to(calls, counts, ScalarType.decimal(19, 0)),
            Constants.number(calls, span.seconds()));
    return start.type().kind() != Kind.TIME
        ? Offsets.add(calls, start, seconds, true)
        : convert(
            calls,
            Offsets.add(calls, convert(calls, start, ScalarType.DATETIME), seconds, true),
            ScalarType.TIME);
  }

  static Node addMonths(Calls calls, Node times, Node months) {
    Kind kind = times.type().kind();
    NumberVector any = (NumberVector) Calls.any(times.type());
    NumberVector from = (NumberVector) times.shape();
    NumberVector steps = (NumberVector) months.shape();
    long longest = 31 * (kind == Kind.DATE ? 1 : Days.MICROS);
    long min =
        Math.max(
            any.min(),
            from.min() + Math.max(-Times.MOST_MONTHS, Math.min(0, steps.min())) * longest);
    long max =
        Math.min(
            any.max(),
            from.max() + Math.min(Times.MOST_MONTHS, Math.max(0, steps.max())) * longest);
    return calls.longs(
        "add months",
        new NumberVector(any.type(), any.scale(), min, max, 0),
        frame -> {
          long[] values = frame.longs(times);
          long[] counts = frame.longs(months);
          return i ->
              Months.add(
                  kind,
                  values[i],
                  Calls.fitting(
                      counts[i],
                      counts[i] >= -Times.MOST_MONTHS && counts[i] <= Times.MOST_MONTHS));
        },
        times,
        months);
  }

  /** A value of any kind of time, a date as its midnight. */
  static Node withClock(Calls calls, Node time, String who) {
    return Numbers.require(time, Kind::isTime, who, "a date or timestamp").type().kind()
            == Kind.DATE
        ? convert(calls, time, ScalarType.TIMESTAMP)
        : time;
  }

  /** One kind of time as another, with no digit lost. A time of day is one of 1 January 1970. */
  static Node convert(Calls calls, Node node, ScalarType wanted) {
    Kind from = node.type().kind();
    Kind to = wanted.kind();
    ScalarType type =
        to.hasClock() ? wanted.withDigits(Math.max(wanted.scale(), node.type().scale())) : wanted;
    if (type.equals(node.type())) {
      return node;
    }
    NumberVector times = (NumberVector) node.shape();
    long factor = from == Kind.DATE ? Days.MICROS : 1;
    LongUnaryOperator bound = time -> to == Kind.DATE ? Days.of(time) : time * factor;
    ScalarVector shape =
        to == Kind.TIME
            ? Calls.any(type)
            : new NumberVector(
                type,
                type.heldScale(),
                bound.applyAsLong(times.min()),
                bound.applyAsLong(times.max()),
                0);
    return calls
        .keepingOrder(to != Kind.TIME)
        .longLoop(
            "cast",
            shape,
            (frame, out) -> {
              long[] values = frame.longs(node);
              return count -> {
                for (int i = 0; i < count; i++) {
                  out[i] =
                      to == Kind.DATE
                          ? Days.of(values[i])
                          : to == Kind.TIME
                              ? values[i] - Days.of(values[i]) * Days.MICROS
                              : values[i] * factor;
                }
              };
            },
            node);
  }
}
