package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Comparing values, and choosing among them. All arguments of a call have one type. */
final class Choices {
  private Choices() {}

  /**
   * For a cell in which neither is null: below, at or above 0. Strings are in the order of their
   * bytes.
   */
  static IntUnaryOperator comparison(ScalarVector a, ScalarVector b) {
    if (a instanceof TextVector x && b instanceof TextVector y) {
      return i ->
          Arrays.compareUnsigned(
              x.bytes(),
              x.start(i),
              x.start(i) + x.lengths()[i],
              y.bytes(),
              y.start(i),
              y.start(i) + y.lengths()[i]);
    }
    if (a.type().kind() == Kind.UUID) {
      WideVector x = (WideVector) a;
      WideVector y = (WideVector) b;
      return i ->
          x.high()[i] != y.high()[i]
              ? Long.compareUnsigned(x.high()[i], y.high()[i])
              : Long.compareUnsigned(x.low()[i], y.low()[i]);
    }
    if (a.type().kind().isReal()) {
      IntToDoubleFunction x = a::real;
      IntToDoubleFunction y = b::real;
      // Adding 0 makes -0 equal to 0.
      return i -> Double.compare(x.applyAsDouble(i) + 0.0, y.applyAsDouble(i) + 0.0);
    }
    if (a instanceof NumberVector x && b instanceof NumberVector y) {
      return i -> Long.compare(x.unscaled()[i], y.unscaled()[i]);
    }
    IntFunction<BigDecimal> x = Numbers.decimals(a);
    IntFunction<BigDecimal> y = Numbers.decimals(b);
    return i -> x.apply(i).compareTo(y.apply(i));
  }

  /** The least or the greatest of those that are not null. */
  static Node extreme(Calls calls, Node a, Node b, int sign) {
    Node takesFirst =
        calls.mask(
            "extreme " + sign,
            frame -> {
              IntUnaryOperator order = comparison(frame.scalars(a), frame.scalars(b));
              byte[] hasA = frame.vector(a).present();
              byte[] hasB = frame.vector(b).present();
              return i -> hasB[i] == 0 || (hasA[i] != 0 && order.applyAsInt(i) * sign >= 0);
            },
            a,
            b);
    return select(calls, List.of(takesFirst), List.of(a, b), a.isNullable() && b.isNullable());
  }

  /**
   * For each cell the first value whose mask is present, or else the last value, which has no mask.
   */
  static Node select(Calls calls, List<Node> masks, List<Node> values, boolean nullable) {
    Node choice =
        calls
            .nullOnlyWhere(List.of())
            .loop(
                "choice",
                Calls.any(ScalarType.INT),
                Traits.NONE,
                (frame, out) -> firstPresent(frame.masks(masks), ((NumberVector) out).unscaled()),
                masks.toArray(Node[]::new));
    Node[] arguments = Stream.concat(Stream.of(choice), values.stream()).toArray(Node[]::new);
    Node present =
        calls.mask(
            "select",
            frame -> {
              long[] chosen = frame.longs(choice);
              byte[][] ofValues = frame.masks(values);
              return i -> ofValues[(int) chosen[i]][i] != 0;
            },
            arguments);
    Calls select = calls.nullOnlyWhere(nullable ? List.of(present) : List.of());
    ScalarVector shape = commonShape(values);
    if (values.stream().allMatch(value -> value.shape().getClass() == shape.getClass())) {
      return select.cells(
          "select",
          shape,
          (frame, out) -> {
            long[] chosen = frame.longs(choice);
            ScalarVector[] cells = values.stream().map(frame::scalars).toArray(ScalarVector[]::new);
            return i -> out.copy(i, cells[(int) chosen[i]], i);
          },
          arguments);
    }
    Function<Frame, IntFunction<ScalarVector>> chosenVector =
        frame -> {
          long[] chosen = frame.longs(choice);
          List<ScalarVector> cells = values.stream().map(frame::scalars).toList();
          return i -> cells.get((int) chosen[i]);
        };
    return shape instanceof RealVector
        ? select.reals(
            "select",
            shape.type(),
            chosenVector.andThen(cells -> i -> cells.apply(i).real(i)),
            arguments)
        : select.decimals(
            "select",
            shape,
            chosenVector.andThen(cells -> i -> Numbers.decimals(cells.apply(i)).apply(i)),
            arguments);
  }

  /** AND or OR: one operand with the deciding value decides, even if the other is null. */
  static Node logic(Calls calls, Node a, Node b, boolean deciding) {
    Function<Frame, IntPredicate> decided =
        frame -> is(frame, a, deciding).or(is(frame, b, deciding));
    Node known =
        calls.mask(
            "known " + deciding,
            frame -> {
              byte[] hasA = frame.vector(a).present();
              byte[] hasB = frame.vector(b).present();
              return decided.apply(frame).or(i -> (hasA[i] & hasB[i]) != 0);
            },
            condition(a),
            condition(b));
    return calls
        .nullOnlyWhere(a.isNullable() || b.isNullable() ? List.of(known) : List.of())
        .truths(
            "logic " + deciding, decided.andThen(test -> deciding ? test : test.negate()), a, b);
  }

  /** A mask of the cells that are not null and have this value. */
  static Node whereIs(Calls calls, Node condition, boolean value) {
    return calls.mask("is " + value, frame -> is(frame, condition, value), condition(condition));
  }

  static Node whereNull(Calls calls, Node value) {
    return calls.mask("null", frame -> isNull(frame, value), value);
  }

  static Node condition(Node value) {
    return Numbers.require(value, kind -> kind == Kind.BOOLEAN, "a condition", "a boolean");
  }

  static IntPredicate is(Frame frame, Node condition, boolean value) {
    long[] truths = frame.longs(condition);
    byte[] present = frame.vector(condition).present();
    return i -> present[i] != 0 && (truths[i] != 0) == value;
  }

  static IntPredicate isNull(Frame frame, Node value) {
    byte[] present = frame.vector(value).present();
    return i -> present[i] == 0;
  }

  private static IntConsumer firstPresent(byte[][] masks, long[] chosen) {
    return count -> {
      Arrays.fill(chosen, 0, count, masks.length);
      for (int index = masks.length - 1; index >= 0; index--) {
        byte[] mask = masks[index];
        for (int i = 0; i < count; i++) {
          chosen[i] = (index & mask[i]) | (chosen[i] & ~mask[i]);
        }
      }
    };
  }

  private static ScalarVector commonShape(List<Node> values) {
    ScalarType type = values.get(0).type();
    if (type.kind().hasLength()) {
      List<TextVector> texts = values.stream().map(Texts::shapeOf).toList();
      return Calls.texts(
          type,
          texts.stream().mapToInt(TextVector::maxLength).max().orElseThrow(),
          texts.stream().map(TextVector::profile).reduce(TextProfile.NONE, TextProfile::or));
    }
    if (type.kind().isReal() || type.kind() == Kind.UUID) {
      return Calls.any(type);
    }
    List<BigInteger> bounds =
        values.stream().flatMap(value -> Numbers.bounds(value, type.heldScale()).stream()).toList();
    return Calls.numbers(type, type.heldScale(), Collections.min(bounds), Collections.max(bounds));
  }
}
