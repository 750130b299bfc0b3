package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Parameter;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The nodes of a column's bounds and parameters, each in the unit that its kernel needs. */
public final class RowParameters {
  static final long EXACT_IN_DOUBLES = 1L << 53;

  final Calls calls;
  final ScalarType type;
  private final Map<String, Parameter> given;
  private final Map<String, Node> computed = new HashMap<>();

  /** {@code binder} makes the node of a key's SQL. */
  public RowParameters(
      Calls calls,
      ScalarType type,
      Map<String, Parameter> given,
      BiFunction<String, String, Node> binder) {
    this.calls = calls;
    this.type = type;
    this.given = given;
    new TreeMap<>(given)
        .forEach((key, parameter) -> {
          if (parameter instanceof Parameter.Computed own) {
            computed.put(key, Checks.under(key, () -> binder.apply(key, own.sql())));
          }
        });
  }

  boolean has(String key) {
    return given.containsKey(key);
  }

  Optional<BigDecimal> constant(String key) {
    return given.get(key) instanceof Parameter.Constant constant
        ? Optional.of(constant.value())
        : Optional.empty();
  }

  /** The decimals that it is known to have. */
  int decimals(String key) {
    Node node = computed.get(key);
    return node == null
        ? constant(key).map(value -> value.stripTrailingZeros().scale()).orElse(0)
        : type.kind().isTime() ? node.type().scale() : Numbers.scale(node);
  }

  /** A step of 0 stands for the type's finest. */
  void checkStep(BigDecimal step) {
    if (step.signum() < 0
        || (!type.kind().isReal() && step.stripTrailingZeros().scale() > type.heldScale())) {
      throw new BadRequestException(
          "the step must be above 0 and no finer than the type " + type + " can hold");
    }
  }

  void checkBounds() {
    if (constant("min")
        .flatMap(min -> constant("max").filter(max -> min.compareTo(max) > 0))
        .isPresent()) {
      throw aboveMax(constant("min").get(), constant("max").get());
    }
  }

  BadRequestException aboveMax(BigDecimal min, BigDecimal max) {
    return new BadRequestException(
        (has("min") ? "min, " : "the default min, ")
            + Literals.show(type, min)
            + (has("max") ? ", is above max, " : ", is above the default max, ")
            + Literals.show(type, max)
            + (has("min") && has("max") ? "" : "; give both"));
  }

  /** For a value that the type holds, but not the longs or doubles in which it is made. */
  static BadRequestException tooManyDigits(BigDecimal limit) {
    return new BadRequestException(
        "with this many decimals, such a column's bounds and values must lie within "
            + limit.stripTrailingZeros().toPlainString()
            + " of 0; give it a smaller scale or a coarser step, or add the large part in an expr");
  }

  /** Whether it comes from the row, and is a date or timestamp. */
  boolean isTime(String key) {
    return computed.containsKey(key) && requireNonNull(computed.get(key)).type().kind().isTime();
  }

  /** A plain number; for a distance between times, days or seconds as the column counts them. */
  Node number(String key, double otherwise) {
    Node node = computed.get(key);
    return node != null
        ? Numbers.require(
            node,
            Kind::isNumber,
            key,
            type.kind().isTime()
                ? "a number of " + (type.kind() == Kind.DATE ? "days" : "seconds")
                : "a number")
        : real(constant(key).orElseGet(() -> Literals.shortest(otherwise)));
  }

  /** A value such as the column has: for times one of their kind, and for numbers any number. */
  Node point(String key) {
    Node node = computed.get(key);
    if (node == null) {
      BigDecimal value =
          constant(key)
              .orElseThrow(() -> new BadRequestException("the key " + key + " is missing"));
      return type.kind().isReal()
          ? real(value)
          : Constants.of(calls, type, Literals.show(type, value));
    }
    return type.kind().isTime()
        ? Casts.to(
            calls,
            Numbers.require(
                node,
                kind -> type.kind() == Kind.TIME ? kind == Kind.TIME : kind.hasDate(),
                key,
                type.kind() == Kind.TIME ? "a time of day" : "a date or timestamp"),
            ScalarType.of(type.kind()))
        : Numbers.require(node, Kind::isNumber, key, "a number");
  }

  /**
   * A bound as longs that count 10^-scale of the unit, rounded towards the other; or the nearest
   * that a long holds.
   */
  Node unscaled(String key, int scale) {
    Node node = point(key);
    boolean isMin = key.equals("min");
    ScalarType counted = ScalarType.decimal(ScalarType.MAX_PRECISION, scale);
    NumberVector anyLong = new NumberVector(counted, scale, Long.MIN_VALUE, Long.MAX_VALUE, 0);
    if (type.kind().isTime()) {
      return node;
    }
    if (constant(key).isPresent()) {
      node =
          Constants.number(
              calls,
              constant(key)
                  .get()
                  .setScale(scale, isMin ? RoundingMode.CEILING : RoundingMode.FLOOR));
    }
    Node bound = node;
    if (!bound.type().kind().isReal()) {
      Node rounded =
          Casts.rescaled(calls, bound, counted, isMin ? RoundingMode.CEILING : RoundingMode.FLOOR);
      return rounded.shape() instanceof NumberVector
          ? rounded
          : calls.eachCell(
              "narrow",
              anyLong,
              (frame, out) -> {
                WideVector wide = (WideVector) frame.scalars(rounded);
                return i ->
                    ((NumberVector) out).unscaled()[i] =
                        wide.high()[i] == wide.low()[i] >> 63
                            ? wide.low()[i]
                            : (wide.high()[i] >> 63) ^ Long.MAX_VALUE;
              },
              rounded);
    }
    double unit = BigInteger.TEN.pow(scale).doubleValue();
    return calls.eachCell(
        "bound " + key,
        anyLong,
        (frame, out) -> {
          ScalarVector cells = frame.scalars(bound);
          return i -> {
            double value = cells.real(i);
            double nearest = Math.rint(value * unit);
            double beyond = Math.signum(value - nearest / unit);
            ((NumberVector) out).unscaled()[i] =
                (long) (nearest + (isMin ? Math.max(0, beyond) : Math.min(0, beyond)));
          };
        },
        bound);
  }

  Node real(BigDecimal value) {
    return Constants.of(calls, ScalarType.DOUBLE, value.toString());
  }
}
