package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** Conversions between types. */
final class Casts {

  private Casts() {}

  /** The type that SQL calls so. */
  static ScalarType named(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    Optional<ScalarType> decimal = Literals.decimalType(lower);
    if (decimal.isPresent()) {
      return decimal.get();
    }
    return switch (lower) {
      case "boolean", "bool" -> ScalarType.BOOLEAN;
      case "int", "integer" -> ScalarType.INT;
      case "long", "bigint" -> ScalarType.LONG;
      case "float", "real" -> ScalarType.FLOAT;
      case "double", "double precision" -> ScalarType.DOUBLE;
      case "date" -> ScalarType.DATE;
      case "timestamp", "timestamptz" -> ScalarType.TIMESTAMP;
      case "datetime" -> ScalarType.DATETIME;
      case "time" -> ScalarType.TIME;
      case "string", "varchar", "text" -> ScalarType.STRING;
      default ->
          throw new BadRequestException(
              "cannot cast to "
                  + name
                  + "; the types are boolean, int, bigint, float, double, decimal(p, s), date, timestamp, datetime, time and varchar");
    };
  }

  /** The type that holds the values of both. */
  static ScalarType common(ScalarType a, ScalarType b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.kind().isTime() && b.kind().isTime() && a.kind().hasDate() == b.kind().hasDate()) {
      return (a.kind() == Kind.DATE || b.kind() == Kind.TIMESTAMP ? b : a)
          .withDigits(Math.max(a.scale(), b.scale()));
    }
    if (!a.kind().isNumber() || !b.kind().isNumber()) {
      throw new BadRequestException(
          "the types " + a + " and " + b + " do not mix; CAST one of them");
    }
    if (a.kind().isReal() || b.kind().isReal()) {
      // The float nearest to 0.3 is the one that prints as 0.3, and the double nearest to it is
      // not.
      return a.kind() == Kind.DOUBLE || b.kind() == Kind.DOUBLE
          ? ScalarType.DOUBLE
          : ScalarType.FLOAT;
    }
    return a.kind().isInteger() && b.kind().isInteger()
        ? ScalarType.LONG
        : Numbers.decimal(
            Math.max(Numbers.wholeDigits(a), Numbers.wholeDigits(b)),
            Math.max(a.scale(), b.scale()));
  }

  static Node to(Calls calls, Node node, ScalarType type) {
    Kind from = node.type().kind();
    Kind to = type.kind();
    if (node.type().equals(type)) {
      return node;
    }
    if (to == Kind.STRING) {
      return Texts.join(calls, List.of("", ""), List.of(node));
    }
    if (from == Kind.STRING && !to.hasLength() && to != Kind.UUID) {
      return parsed(
          calls, node, to.hasClock() ? type.withDigits(ScalarType.TIMESTAMP_SCALE) : type);
    }
    if (from.isTime() && to.isTime() && (to == Kind.TIME ? from.hasClock() : from.hasDate())) {
      return Calendar.convert(calls, node, type);
    }
    if (!(from.isNumber() || from == Kind.BOOLEAN) || !(to.isNumber() || to == Kind.BOOLEAN)) {
      throw new BadRequestException("cannot cast " + node.type() + " to " + type);
    }
    Function<Frame, IntToDoubleFunction> reals = frame -> frame.scalars(node)::real;
    if (to == Kind.BOOLEAN) {
      return calls.longs(
          "cast",
          (NumberVector) Calls.any(type),
          reals.andThen(real -> i -> real.applyAsDouble(i) != 0 ? 1 : 0),
          node);
    }
    if (to == Kind.DOUBLE) {
      return calls.loop(
          "cast",
          Calls.any(type),
          Traits.NONE,
          (frame, out) -> {
            IntFunction<double[]> values = Numbers.reals(frame.scalars(node));
            return count ->
                System.arraycopy(values.apply(count), 0, ((RealVector) out).values(), 0, count);
          },
          node);
    }
    if (to.isReal()) {
      return calls.reals("cast", type, reals, node);
    }
    if (!from.isReal()) {
      return rescaled(calls, node, type, RoundingMode.HALF_UP);
    }
    double unit = BigInteger.TEN.pow(type.scale()).doubleValue();
    DoubleUnaryOperator unscaled =
        to.isInteger() ? Math::rint : value -> roundHalfAway(value * unit);
    return Calls.any(type) instanceof NumberVector numbers
        ? calls
            .keepingOrder(true)
            .longs(
                "cast",
                numbers,
                reals.andThen(real -> i -> toLong(unscaled.applyAsDouble(real.applyAsDouble(i)))),
                node)
        : calls.decimals(
            "cast",
            Calls.any(type),
            reals.andThen(real ->
                i ->
                    new BigDecimal(Calls.finite(unscaled.applyAsDouble(real.applyAsDouble(i))))
                        .movePointLeft(type.scale())),
            node);
  }

  /** An exact number in another exact type. */
  static Node rescaled(Calls given, Node node, ScalarType type, RoundingMode rounding) {
    Calls calls = given.keepingOrder(true);
    List<BigInteger> bounds = Numbers.bounds(node, type.scale());
    ScalarVector shape = Calls.numbers(type, type.scale(), bounds.get(0), bounds.get(1));
    int dropped = Math.max(0, Numbers.scale(node) - type.scale());
    if (!(shape instanceof NumberVector numbers)
        || !Numbers.fitLongs(node, type.scale() + dropped)
        || dropped >= ScalarType.LONG_DIGITS
        || (dropped > 0 && !Rounding.takes((NumberVector) node.shape()))) {
      return calls.decimals(
          rounding.name(),
          shape,
          frame -> {
            IntFunction<BigDecimal> decimals = Numbers.decimals(frame.scalars(node));
            return i -> decimals.apply(i).setScale(type.scale(), rounding);
          },
          node);
    }
    long factor = Numbers.power(type.scale() + dropped - Numbers.scale(node));
    Rounding round = new Rounding(Numbers.power(dropped), rounding);
    if (!bounds.stream().allMatch(bound -> Numbers.holds(numbers, bound))) {
      return calls.longs(
          rounding.name(),
          numbers,
          frame -> {
            long[] values = frame.longs(node);
            return i -> dropped == 0 ? values[i] * factor : round.apply(values[i]);
          },
          node);
    }
    return calls.longLoop(
        rounding.name(),
        shape,
        (frame, out) -> {
          long[] values = frame.longs(node);
          return count -> {
            for (int i = 0; i < count; i++) {
              out[i] = dropped == 0 ? values[i] * factor : round.apply(values[i]);
            }
          };
        },
        node);
  }

  static double roundHalfAway(double value) {
    // With a whole half, the sum for the double just below it would round up to 1.
    return Math.copySign(Math.floor(Math.abs(value) + Math.nextDown(0.5)), value);
  }

  private static Node parsed(Calls calls, Node texts, ScalarType type) {
    Function<String, BigDecimal> parser =
        type.kind().isNumber() ? Literals::number : text -> Literals.value(type, text);
    Function<Frame, IntFunction<BigDecimal>> values =
        frame -> {
          ScalarVector cells = frame.scalars(texts);
          return i -> parser.apply((String) requireNonNull(cells.get(i)));
        };
    return type.kind().isReal()
        ? calls.reals(
            "parse", type, values.andThen(value -> i -> value.apply(i).doubleValue()), texts)
        : calls.decimals("parse", Calls.any(type), values, texts);
  }

  private static long toLong(double whole) {
    return Calls.fitting((long) whole, whole >= -0x1p63 && whole < 0x1p63);
  }
}
