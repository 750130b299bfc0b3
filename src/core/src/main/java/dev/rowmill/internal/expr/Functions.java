package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Suggestions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The functions that an expression can call. */
final class Functions {
  /** The fewest and the most arguments of each. */
  private static final Map<String, Bounds> ARITY = arities();

  private final Kernels kernels;
  private final String name;
  private final List<Operand> arguments;

  private Functions(Kernels kernels, String name, List<Operand> arguments) {
    this.kernels = kernels;
    this.name = name;
    this.arguments = arguments;
  }

  static void checkName(String name) {
    if (!ARITY.containsKey(name)) {
      throw new BadRequestException(
          "there is no function " + name + Suggestions.among(name, ARITY.keySet()));
    }
  }

  static void checkArguments(String name, int arguments) {
    Bounds arity = requireNonNull(ARITY.get(name));
    BadRequestException.checkRange(
        "the number of arguments of " + name, arguments, arity.min(), arity.max());
  }

  /** Any but coalesce, which does not evaluate all its arguments. */
  static ScalarVector call(Kernels kernels, String name, List<Operand> arguments) {
    return new Functions(kernels, name, arguments).call();
  }

  private ScalarVector call() {
    return switch (name) {
      case "abs" -> {
        ScalarVector negated =
            Arithmetic.SUBTRACT.apply(
                kernels, Constants.number(kernels, BigDecimal.ZERO), number(0));
        ScalarVector same = Casts.to(kernels, negated, number(0).type());
        yield Choices.extreme(kernels, number(0), same, 1);
      }
      case "round" -> round(RoundingMode.HALF_UP, Casts::roundHalfAway);
      case "floor" -> round(RoundingMode.FLOOR, Math::floor);
      case "ceil", "ceiling" -> round(RoundingMode.CEILING, Math::ceil);
      case "mod" -> Arithmetic.REMAINDER.apply(kernels, number(0), number(1));
      case "least", "greatest" ->
          unified().stream()
              .reduce((a, b) -> Choices.extreme(kernels, a, b, name.equals("least") ? -1 : 1))
              .orElseThrow();
      case "nullif" -> {
        List<ScalarVector> both = unified();
        IntUnaryOperator order = Choices.comparison(both.get(0), both.get(1));
        ScalarVector first = arguments.get(0).as(kernels, both.get(0).type());
        yield kernels.presentWhere(
            first,
            i ->
                first.present()[i] != 0
                    && (both.get(1).present()[i] == 0 || order.applyAsInt(i) != 0));
      }
      case "lower" -> Texts.changeCase(kernels, text(0), /* toUpper= */ false);
      case "upper" -> Texts.changeCase(kernels, text(0), /* toUpper= */ true);
      case "length" -> Texts.length(kernels, text(0));
      case "substring", "substr" ->
          Texts.substring(kernels, text(0), integer(1), arguments.size() > 2 ? integer(2) : null);
      case "lpad", "rpad" ->
          Texts.pad(
              kernels,
              text(0),
              integer(1),
              arguments.size() > 2
                  ? text(2)
                  : (TextVector) Constants.of(kernels, ScalarType.STRING, " "),
              name.equals("lpad"));
      default -> Calendar.part(kernels, name, arguments.get(0).as(kernels, ScalarType.TIMESTAMP));
    };
  }

  private ScalarVector round(RoundingMode mode, DoubleUnaryOperator toWhole) {
    ScalarVector value = number(0);
    NumberVector places =
        arguments.size() > 1
            ? integer(1)
            : (NumberVector) Constants.number(kernels, BigDecimal.ZERO);
    if (places.min() != places.max()
        || places.isNullable()
        || Math.abs(places.min()) > ScalarType.LONG_DIGITS) {
      throw new BadRequestException("the digits of round must be a constant from -18 to 18");
    }
    int digits = (int) places.min();
    ScalarType type = value.type();
    if (type.kind().isReal()) {
      IntToDoubleFunction real = value::real;
      double unit = (double) Numbers.power(Math.abs(digits));
      return kernels.reals(
          type,
          i -> {
            double given = real.applyAsDouble(i);
            double rounded =
                digits >= 0
                    ? toWhole.applyAsDouble(given * unit) / unit
                    : toWhole.applyAsDouble(given / unit) * unit;
            return Double.isFinite(rounded) ? rounded : given;
          },
          value);
    }
    if (digits >= type.scale()) {
      return value;
    }
    ScalarType rounded =
        type.kind().isInteger()
            ? type
            : Numbers.decimal(Numbers.wholeDigits(type) + 1, Math.max(0, digits));
    IntFunction<BigDecimal> decimals = Numbers.decimals(value);
    return digits >= 0
        ? Casts.rescaled(kernels, value, rounded, mode)
        : kernels.decimals(
            kernels.any(rounded), i -> decimals.apply(i).setScale(digits, mode), value);
  }

  private List<ScalarVector> unified() {
    return Operand.unify(arguments, unused -> kernels);
  }

  private ScalarVector number(int index) {
    return Numbers.require(
        arguments.get(index).or(kernels, ScalarType.INT), Kind::isNumber, name, "a number");
  }

  private NumberVector integer(int index) {
    return (NumberVector)
        Numbers.require(
            arguments.get(index).or(kernels, ScalarType.INT),
            Kind::isInteger,
            name,
            "a whole number as argument " + (index + 1));
  }

  private TextVector text(int index) {
    return (TextVector)
        Numbers.require(
            arguments.get(index).or(kernels, ScalarType.STRING),
            kind -> kind == Kind.STRING,
            name,
            "a string as argument " + (index + 1));
  }

  private static Map<String, Bounds> arities() {
    Map<String, Bounds> arities = new TreeMap<>();
    Map.of(
            "abs floor ceil ceiling lower upper length year month day hour minute second",
                new Bounds(1, 1),
            "round", new Bounds(1, 2),
            "mod nullif", new Bounds(2, 2),
            "substring substr lpad rpad", new Bounds(2, 3),
            "least greatest coalesce", new Bounds(1, 1000))
        .forEach(
            (names, arity) ->
                Stream.of(names.split(" ")).forEach(name -> arities.put(name, arity)));
    return arities;
  }
}
