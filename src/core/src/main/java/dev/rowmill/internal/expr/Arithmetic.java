package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/**
 * The operators on numbers. Integers and decimals are exact, except that a quotient is a double.
 */
enum Arithmetic {
  ADD("+", Math::addExact, BigDecimal::add, Double::sum),
  SUBTRACT("-", Math::subtractExact, BigDecimal::subtract, (a, b) -> a - b),
  MULTIPLY("*", Math::multiplyExact, BigDecimal::multiply, (a, b) -> a * b),
  DIVIDE(
      "/",
      (a, b) -> neverExact(),
      (a, b) -> BigDecimal.valueOf(neverExact()),
      (a, b) -> a / divisor(b)),
  REMAINDER(
      "%",
      // The JVM's own exception loses its message once it has been thrown often.
      (a, b) -> a % (b == 0 ? (long) divisor(0) : b),
      (a, b) -> a.remainder(b.signum() == 0 ? BigDecimal.valueOf(divisor(0)) : b),
      (a, b) -> a % divisor(b));

  private final String sign;

  @SuppressWarnings("ImmutableEnumChecker") // The operators hold no state.
  private final LongBinaryOperator onLongs;

  @SuppressWarnings("ImmutableEnumChecker")
  private final BinaryOperator<BigDecimal> onDecimals;

  @SuppressWarnings("ImmutableEnumChecker")
  private final DoubleBinaryOperator onReals;

  Arithmetic(
      String sign,
      LongBinaryOperator onLongs,
      BinaryOperator<BigDecimal> onDecimals,
      DoubleBinaryOperator onReals) {
    this.sign = sign;
    this.onLongs = onLongs;
    this.onDecimals = onDecimals;
    this.onReals = onReals;
  }

  static Optional<Arithmetic> withSign(String sign) {
    return Stream.of(values()).filter(operator -> operator.sign.equals(sign)).findFirst();
  }

  Node apply(Calls calls, Node left, Node right) {
    ScalarType a = Numbers.require(left, Kind::isNumber, sign, "numbers").type();
    ScalarType b = Numbers.require(right, Kind::isNumber, sign, "numbers").type();
    if (this == DIVIDE || a.kind().isReal() || b.kind().isReal()) {
      return real(calls, ScalarType.DOUBLE, left, right);
    }
    int scale = this == MULTIPLY ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    int wholeDigits =
        this == MULTIPLY
            ? Numbers.wholeDigits(a) + Numbers.wholeDigits(b)
            : Math.max(Numbers.wholeDigits(a), Numbers.wholeDigits(b)) + 1;
    return exact(
        calls,
        a.kind().isInteger() && b.kind().isInteger()
            ? Casts.common(a, b)
            : Numbers.decimal(wholeDigits, scale),
        scale,
        left,
        right);
  }

  Node real(Calls calls, ScalarType type, Node left, Node right) {
    return calls
        .keepingOrder(keepsOrder(left, right))
        .cells(
            sign,
            Calls.any(type),
            (frame, out) ->
                new RealCells(frame.scalars(left), frame.scalars(right), (RealVector) out),
            left,
            right);
  }

  /** In longs where the operands' bounds allow it, and else in BigDecimals. */
  Node exact(Calls given, ScalarType type, int scale, Node left, Node right) {
    Calls calls = given.keepingOrder(keepsOrder(left, right));
    int leftScale = this == MULTIPLY ? Numbers.scale(left) : scale;
    int rightScale = this == MULTIPLY ? Numbers.scale(right) : scale;
    List<BigInteger> ends =
        ends(Numbers.bounds(left, leftScale), Numbers.bounds(right, rightScale));
    ScalarVector shape = Calls.numbers(type, scale, Collections.min(ends), Collections.max(ends));
    String name = sign + scale;
    if (!(shape instanceof NumberVector numbers
        && Numbers.fitLongs(left, leftScale)
        && Numbers.fitLongs(right, rightScale))) {
      return calls.decimals(
          name,
          shape,
          frame -> {
            IntFunction<BigDecimal> a = Numbers.decimals(frame.scalars(left));
            IntFunction<BigDecimal> b = Numbers.decimals(frame.scalars(right));
            return i -> onDecimals.apply(a.apply(i), b.apply(i));
          },
          left,
          right);
    }
    long leftFactor = Numbers.power(leftScale - Numbers.scale(left));
    long rightFactor = Numbers.power(rightScale - Numbers.scale(right));
    if (this != REMAINDER && ends.stream().allMatch(end -> Numbers.holds(numbers, end))) {
      return calls.longLoop(
          name,
          shape,
          (frame, out) ->
              uncheckedLoop(frame.longs(left), leftFactor, frame.longs(right), rightFactor, out),
          left,
          right);
    }
    return calls.longs(
        name,
        numbers,
        frame -> {
          long[] a = frame.longs(left);
          long[] b = frame.longs(right);
          return i -> onLongs.applyAsLong(a[i] * leftFactor, b[i] * rightFactor);
        },
        left,
        right);
  }

  private boolean keepsOrder(Node left, Node right) {
    return switch (this) {
      case ADD -> true;
      case SUBTRACT -> isFixed(right, Long.MIN_VALUE);
      case MULTIPLY -> isFixed(left, 0) || isFixed(right, 0);
      case DIVIDE -> isFixed(right, 1);
      case REMAINDER -> false;
    };
  }

  /** Whether a node has one value, which is at least that many of its units. */
  private static boolean isFixed(Node node, long least) {
    return node.shape() instanceof NumberVector numbers
        && numbers.min() == numbers.max()
        && numbers.min() >= least;
  }

  /** Where no result can overflow, a loop needs neither checks nor calls. */
  private IntConsumer uncheckedLoop(
      long[] a, long leftFactor, long[] b, long rightFactor, long[] out) {
    if (this == MULTIPLY) {
      return count -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] * b[i];
        }
      };
    }
    long signedFactor = this == SUBTRACT ? -rightFactor : rightFactor;
    return count -> {
      for (int i = 0; i < count; i++) {
        out[i] = a[i] * leftFactor + b[i] * signedFactor;
      }
    };
  }

  /** Values between which every result lies. */
  private List<BigInteger> ends(List<BigInteger> left, List<BigInteger> right) {
    if (this == REMAINDER) {
      BigInteger largest = right.get(0).abs().max(right.get(1).abs());
      return List.of(
          left.get(0).max(largest.negate()).min(BigInteger.ZERO),
          left.get(1).min(largest).max(BigInteger.ZERO));
    }
    return left.stream()
        .flatMap(a ->
            right.stream()
                .map(b -> onDecimals.apply(new BigDecimal(a), new BigDecimal(b)).toBigInteger()))
        .toList();
  }

  private static double divisor(double value) {
    if (value == 0) {
      throw new ArithmeticException("division by zero");
    }
    return value;
  }

  private static long neverExact() {
    throw new AssertionError("a quotient is a double");
  }

  /** Computes a batch with no checks, and again cell by cell only if a result is not finite. */
  private final class RealCells implements Calls.Cell {
    private final ScalarVector left;
    private final ScalarVector right;
    private final IntFunction<double[]> lefts;
    private final IntFunction<double[]> rights;
    private final double[] out;
    private final boolean isFloat;

    RealCells(ScalarVector left, ScalarVector right, RealVector result) {
      this.left = left;
      this.right = right;
      lefts = Numbers.reals(left);
      rights = Numbers.reals(right);
      out = result.values();
      isFloat = result.type().kind() == Kind.FLOAT;
    }

    @Override
    public void set(int index) {
      out[index] =
          Calls.finite(rounded(onReals.applyAsDouble(left.real(index), right.real(index))));
    }

    @Override
    public boolean setAll(int count) {
      double[] a = lefts.apply(count);
      double[] b = rights.apply(count);
      long notFinite = 0;
      for (int i = 0; i < count; i++) {
        out[i] =
            rounded(
                switch (Arithmetic.this) {
                  case ADD -> a[i] + b[i];
                  case SUBTRACT -> a[i] - b[i];
                  case MULTIPLY -> a[i] * b[i];
                  case DIVIDE -> a[i] / b[i];
                  case REMAINDER -> a[i] % b[i];
                });
        // Only an infinity or NaN gives a NaN here, and all others a zero.
        notFinite |= Double.doubleToRawLongBits(out[i] * 0) << 1;
      }
      if (notFinite != 0) {
        // The cells that do not count must hold a valid value too.
        Arrays.fill(out, 0, count, 0);
      }
      return notFinite == 0;
    }

    private double rounded(double value) {
      return isFloat ? (float) value : value;
    }
  }
}
