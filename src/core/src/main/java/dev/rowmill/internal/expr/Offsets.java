package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.graph.Node;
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
    } else if (type.kind() == Kind.TIMESTAMP) {
      type = ScalarType.timestamp(Math.max(type.scale(), Numbers.scale(offset)));
    }
    return Arithmetic.ADD.exact(calls, type, scale, base, offset);
  }
}
