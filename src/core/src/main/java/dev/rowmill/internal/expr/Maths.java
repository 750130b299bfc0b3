package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The functions of doubles. Only StrictMath gives the same bits on every JVM. */
final class Maths {
  private Maths() {}

  static Node apply(Calls calls, String name, Node value, DoubleUnaryOperator function) {
    return calls.reals(
        name,
        ScalarType.DOUBLE,
        frame -> {
          ScalarVector cells = frame.scalars(value);
          return i -> function.applyAsDouble(cells.real(i));
        },
        value);
  }

  static Node power(Calls calls, Node base, Node exponent) {
    return calls.reals(
        "pow",
        ScalarType.DOUBLE,
        frame -> {
          ScalarVector bases = frame.scalars(base);
          ScalarVector exponents = frame.scalars(exponent);
          return i -> {
            double power = StrictMath.pow(bases.real(i), exponents.real(i));
            return defined(
                power, !Double.isNaN(power), "a negative number has no power of a fraction");
          };
        },
        base,
        exponent);
  }

  static Node sign(Calls calls, Node value) {
    return calls.eachCell(
        "sign",
        new NumberVector(ScalarType.INT, 0, -1, 1, 0),
        (frame, out) -> {
          ScalarVector cells = frame.scalars(value);
          return i -> ((NumberVector) out).unscaled()[i] = (long) Math.signum(cells.real(i));
        },
        value);
  }

  /** Doubles from 0 to below 1. */
  static Node random(Calls calls, RandomBits bits) {
    Call.Kernel kernel =
        (frame, out) -> {
          long[] rows = frame.numbers().unscaled();
          double[] values = ((RealVector) out).values();
          return count -> {
            for (int i = 0; i < count; i++) {
              values[i] = RandomBits.fraction(bits.at(rows[i]));
            }
          };
        };
    return calls.once(
        List.of("random", bits),
        () -> new Call(Calls.any(ScalarType.DOUBLE), Traits.NONE, List.of(), kernel));
  }

  static double positive(double value) {
    return defined(value, value > 0, "only a number above 0 has a logarithm");
  }

  static double squareRoot(double value) {
    return Math.sqrt(defined(value, value >= 0, "a negative number has no square root"));
  }

  static double defined(double value, boolean isDefined, String fault) {
    if (!isDefined) {
      throw new BadRequestException(fault);
    }
    return value;
  }
}
