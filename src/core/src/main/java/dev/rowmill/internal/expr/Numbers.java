package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Reads numbers, however they are held. */
final class Numbers {
  private Numbers() {}

  static int scale(Node node) {
    return node.shape() instanceof NumberVector numbers ? numbers.scale() : node.type().scale();
  }

  /** The digits before the point that the vector's type can have. */
  static int wholeDigits(ScalarType type) {
    return type.kind() == Kind.INT
        ? 10
        : type.kind() == Kind.LONG ? 19 : type.precision() - type.scale();
  }

  /** The least and the greatest value, unscaled at a scale that is at least the vector's own. */
  static List<BigInteger> bounds(Node node, int scale) {
    return bounds(node.scalars(), scale);
  }

  static List<BigInteger> bounds(ScalarVector vector, int scale) {
    BigDecimal min =
        vector instanceof NumberVector numbers
            ? BigDecimal.valueOf(numbers.min(), numbers.scale())
            : vector.type().least();
    BigDecimal max =
        vector instanceof NumberVector numbers
            ? BigDecimal.valueOf(numbers.max(), numbers.scale())
            : vector.type().greatest();
    return List.of(
        min.setScale(scale, RoundingMode.FLOOR).unscaledValue(),
        max.setScale(scale, RoundingMode.CEILING).unscaledValue());
  }

  /** Whether the unscaled values fit a long, at a scale that is at least their own. */
  static boolean fitLongs(Node node, int scale) {
    return node.shape() instanceof NumberVector
        && scale - scale(node) <= ScalarType.LONG_DIGITS
        && bounds(node, scale).stream().allMatch(bound -> bound.bitLength() < Long.SIZE);
  }

  static IntFunction<BigDecimal> decimals(ScalarVector vector) {
    if (vector instanceof NumberVector numbers) {
      return i -> BigDecimal.valueOf(numbers.unscaled()[i], numbers.scale());
    }
    return vector instanceof RealVector reals
        ? i -> new BigDecimal(reals.values()[i])
        : i -> (BigDecimal) requireNonNull(vector.get(i));
  }

  /** Gives that many cells as doubles, in an array that the next call reuses. */
  static IntFunction<double[]> reals(ScalarVector vector) {
    if (vector instanceof RealVector reals) {
      return count -> reals.values();
    }
    double[] values = new double[vector.capacity()];
    if (vector instanceof NumberVector constant && constant.min() == constant.max()) {
      Arrays.fill(values, constant.real(0));
      return count -> values;
    }
    return count -> {
      for (int i = 0; i < count; i++) {
        values[i] = vector.real(i);
      }
      return values;
    };
  }

  static boolean holds(NumberVector vector, BigInteger unscaled) {
    return unscaled.compareTo(BigInteger.valueOf(vector.min())) >= 0
        && unscaled.compareTo(BigInteger.valueOf(vector.max())) <= 0;
  }

  static long power(int digits) {
    return BigInteger.TEN.pow(digits).longValueExact();
  }

  static ScalarType decimal(int wholeDigits, int scale) {
    if (scale > ScalarType.MAX_PRECISION) {
      throw new BadRequestException(
          "the result would have more than "
              + ScalarType.MAX_PRECISION
              + " decimals; round an operand");
    }
    return ScalarType.decimal(
        Math.max(1, Math.min(ScalarType.MAX_PRECISION, wholeDigits + scale)), scale);
  }

  static Node require(Node value, Predicate<Kind> kinds, String who, String what) {
    if (!kinds.test(value.type().kind())) {
      throw new BadRequestException(
          who + " needs " + what + ", but got a value of the type " + value.type());
    }
    return value;
  }
}
