package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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

  static ScalarVector firstPresent(Kernels kernels, List<ScalarVector> values) {
    return choose(
        kernels,
        values,
        values.stream().allMatch(Vector::isNullable),
        i -> {
          int chosen = 0;
          while (chosen < values.size() - 1 && values.get(chosen).present()[i] == 0) {
            chosen++;
          }
          return chosen;
        });
  }

  /** The least or the greatest of those that are not null. */
  static ScalarVector extreme(Kernels kernels, ScalarVector a, ScalarVector b, int sign) {
    IntUnaryOperator order = comparison(a, b);
    return choose(
        kernels,
        List.of(a, b),
        a.isNullable() && b.isNullable(),
        i ->
            b.present()[i] == 0 || (a.present()[i] != 0 && order.applyAsInt(i) * sign >= 0)
                ? 0
                : 1);
  }

  /** For each cell, that of the value with the chosen index. */
  static ScalarVector choose(
      Kernels kernels, List<ScalarVector> values, boolean nullable, IntUnaryOperator choice) {
    int[] chosen = new int[kernels.host().capacity()];
    kernels.forEach(i -> chosen[i] = choice.applyAsInt(i));
    ScalarType type = values.get(0).type();
    ScalarVector[] mask =
        nullable
            ? new ScalarVector[] {
              kernels.presentWhere(values.get(0), i -> values.get(chosen[i]).present()[i] != 0)
            }
            : new ScalarVector[0];
    if (type.kind().hasLength()) {
      TextVector[] texts = values.toArray(new TextVector[0]);
      TextVector result =
          kernels.texts(
              type,
              Stream.of(texts).mapToInt(TextVector::maxLength).max().orElseThrow(),
              Stream.of(texts).map(TextVector::wording).reduce(Wording.NONE, Wording::or));
      return kernels.cells(
          result,
          i ->
              result.set(
                  i,
                  texts[chosen[i]].bytes(),
                  texts[chosen[i]].start(i),
                  texts[chosen[i]].lengths()[i]),
          mask);
    }
    if (type.kind() == Kind.UUID) {
      WideVector result = (WideVector) kernels.any(type);
      return kernels.cells(
          result,
          i -> {
            result.high()[i] = ((WideVector) values.get(chosen[i])).high()[i];
            result.low()[i] = ((WideVector) values.get(chosen[i])).low()[i];
          },
          mask);
    }
    if (type.kind().isReal()) {
      List<IntToDoubleFunction> reals =
          values.stream().<IntToDoubleFunction>map(value -> value::real).toList();
      return kernels.reals(type, i -> reals.get(chosen[i]).applyAsDouble(i), mask);
    }
    List<BigInteger> bounds =
        values.stream().flatMap(value -> Numbers.bounds(value, type.heldScale()).stream()).toList();
    ScalarVector result =
        kernels.numbers(type, type.heldScale(), Collections.min(bounds), Collections.max(bounds));
    if (result instanceof NumberVector numbers
        && values.stream().allMatch(NumberVector.class::isInstance)) {
      long[][] longs =
          values.stream().map(value -> ((NumberVector) value).unscaled()).toArray(long[][]::new);
      return kernels.longs(numbers, i -> longs[chosen[i]][i], mask);
    }
    List<IntFunction<BigDecimal>> decimals = values.stream().map(Numbers::decimals).toList();
    return kernels.decimals(result, i -> decimals.get(chosen[i]).apply(i), mask);
  }

  /** AND or OR: one operand with the deciding value decides, even if the other is null. */
  static ScalarVector logic(Kernels kernels, ScalarVector a, ScalarVector b, boolean deciding) {
    IntPredicate decided = is(a, deciding).or(is(b, deciding));
    ScalarVector result = kernels.truths(i -> decided.test(i) == deciding);
    return a.isNullable() || b.isNullable()
        ? kernels.presentWhere(
            result, i -> decided.test(i) || (a.present()[i] & b.present()[i]) != 0)
        : result;
  }

  /** Whether a cell is not null and has this value. */
  static IntPredicate is(ScalarVector condition, boolean value) {
    long[] truths =
        ((NumberVector)
                Numbers.require(
                    condition, kind -> kind == Kind.BOOLEAN, "a condition", "a boolean"))
            .unscaled();
    return i -> condition.present()[i] != 0 && (truths[i] != 0) == value;
  }
}
