package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Kind;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Compares values of one type. The loops cannot fail, so they run over all cells, and they have no
 * branch that depends on the values.
 */
final class Comparisons {
  private Comparisons() {}

  static Node compare(Calls calls, Node a, String operator, Node b) {
    // The bits say whether it holds for a lesser, an equal and a greater value, the lowest first.
    long holds =
        switch (operator) {
          case "=", "==" -> 0b010;
          case "<" -> 0b001;
          case "<=" -> 0b011;
          case ">" -> 0b100;
          case ">=" -> 0b110;
          default -> 0b101;
        };
    return calls.truths(
        operator,
        (frame, out) ->
            signs(frame.scalars(a), frame.scalars(b), out)
                .andThen(count -> {
                  for (int i = 0; i < count; i++) {
                    out[i] = (holds >>> (out[i] + 1)) & 1;
                  }
                }),
        a,
        b);
  }

  /** A loop that gives -1, 0 or 1 for each cell. Strings are in the order of their bytes. */
  static IntConsumer signs(ScalarVector a, ScalarVector b, long[] out) {
    if (a instanceof TextVector x && b instanceof TextVector y) {
      return count -> ofTexts(x, y, out, count);
    }
    if (a.type().kind().isReal()) {
      IntFunction<double[]> x = Numbers.reals(a);
      IntFunction<double[]> y = Numbers.reals(b);
      return count -> ofReals(x.apply(count), y.apply(count), out, count);
    }
    if (a instanceof NumberVector x && b instanceof NumberVector y) {
      return count -> ofLongs(x.unscaled(), y.unscaled(), out, count);
    }
    return count -> {
      for (int i = 0; i < count; i++) {
        out[i] = Integer.signum(compare(a, i, b, i));
      }
    };
  }

  /** Below, at or above 0, for two cells. */
  static int compare(ScalarVector a, int i, ScalarVector b, int j) {
    if (a instanceof TextVector text) {
      return text.compare(i, (TextVector) b, j);
    }
    if (a.type().kind().isReal()) {
      return (int) Math.signum(a.real(i) - b.real(j));
    }
    // A uuid has no sign.
    long flip = a.type().kind() == Kind.UUID ? 0 : Long.MIN_VALUE;
    return 2 * Unsigned.compare(a.highBits(i) ^ flip, b.highBits(j) ^ flip)
        + Unsigned.compare(a.lowBits(i), b.lowBits(j));
  }

  private static void ofLongs(long[] a, long[] b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Unsigned.compare(a[i] ^ Long.MIN_VALUE, b[i] ^ Long.MIN_VALUE);
    }
  }

  private static void ofReals(double[] a, double[] b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      // Only equal doubles have a difference of 0, and adding 0 takes its sign away.
      out[i] = Long.signum(Double.doubleToRawLongBits(a[i] - b[i] + 0.0));
    }
  }

  private static void ofTexts(TextVector a, TextVector b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Integer.signum(a.compare(i, b, i));
    }
  }
}
