package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.time.Months;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds an offset to a number, date or timestamp, which keeps its kind. */
public final class Offsets {
  private Offsets() {}

  /** The offset is exact, and in the base's own unit; or in seconds, if it is a duration. */
  public static Node add(Calls calls, Node base, Node offset, boolean isDuration) {
    ScalarType type = base.type();
    int scale = Math.max(Numbers.scale(base), Numbers.scale(offset));
    if (type.kind() == Kind.DATE && isDuration) {
      Node seconds = Casts.to(calls, offset, ScalarType.LONG);
      NumberVector bounds = (NumberVector) seconds.shape();
      long day = ScalarType.SECONDS_PER_DAY;
      Node days =
          calls.longLoop(
              "days",
              new NumberVector(ScalarType.LONG, 0, bounds.min() / day, bounds.max() / day, 0),
              (frame, out) -> {
                long[] from = frame.longs(seconds);
                return count -> {
                  for (int i = 0; i < count; i++) {
                    out[i] = from[i] / day;
                  }
                };
              },
              seconds);
      return add(calls, base, days, false);
    }
    if (type.kind().isReal()) {
      // On a decimal grid the sum is exact, and has a short text.
      boolean onGrid =
          type.kind() == Kind.DOUBLE
              && scale <= ScalarType.LONG_DIGITS
              && Stream.of(base, offset)
                  .allMatch(node ->
                      node.shape() instanceof NumberVector
                          && Numbers.bounds(node, scale).stream()
                              .allMatch(bound -> bound.bitLength() < 53));
      return onGrid
          ? Arithmetic.ADD.exact(calls, type, scale, base, offset)
          : Arithmetic.ADD.real(calls, type, base, offset);
    }
    if (type.kind() == Kind.DECIMAL) {
      int digits =
          IntStream.range(0, 2)
              .map(end ->
                  new BigDecimal(
                          Numbers.bounds(base, scale)
                              .get(end)
                              .add(Numbers.bounds(offset, scale).get(end)))
                      .precision())
              .max()
              .orElseThrow();
      type = Numbers.decimal(Math.max(type.precision(), digits) - scale, scale);
    } else if (type.kind().hasClock()) {
      type = type.withDigits(Math.max(type.scale(), Numbers.scale(offset)));
    }
    return Arithmetic.ADD.exact(calls, type, scale, base, offset);
  }

  /** A date or time some months later, and then some seconds. */
  public static Node addSpan(Calls calls, Node base, int months, BigDecimal seconds) {
    Node later =
        months == 0
            ? base
            : addMonths(calls, base, Constants.number(calls, BigDecimal.valueOf(months)));
    return seconds.signum() == 0
        ? later
        : add(
            calls,
            later,
            Constants.number(calls, seconds.scale() < 0 ? seconds.setScale(0) : seconds),
            true);
  }

  public static Node addMonths(Calls calls, Node base, Node months) {
    return Calendar.addMonths(calls, base, months);
  }

  /** The seconds from one date or time to another. */
  public static Node secondsBetween(Calls calls, Node from, Node to) {
    int scale = ScalarType.TIMESTAMP_SCALE;
    return Arithmetic.SUBTRACT.exact(
        calls,
        ScalarType.decimal(ScalarType.MAX_PRECISION, scale),
        scale,
        Calendar.withClock(calls, to, "after"),
        Calendar.withClock(calls, from, "after"));
  }

  /** The whole months among offsets that count each at its mean length. */
  public static Node meanMonths(Calls calls, Node seconds) {
    return Casts.to(
        calls,
        Arithmetic.DIVIDE.apply(calls, seconds, Constants.number(calls, Months.MEAN_SECONDS)),
        ScalarType.INT);
  }
}
