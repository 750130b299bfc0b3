package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.distribution.BrownianPath;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Random walks along a parent's rows. All are stretches of one path for the whole table, each moved
 * to its own start.
 */
public final class Walks {

  private Walks() {}

  /** {@code parameters} are those of the parent's first row, whose number {@code firsts} has. */
  public static Node of(RowParameters parameters, BigDecimal step, Node firsts, RandomBits bits) {
    ScalarType type = parameters.type;
    Calls calls = parameters.calls;
    if (!type.kind().isNumber()) {
      throw new BadRequestException(
          "walk needs a type of number; for times, add it to one as an INTERVAL in an expr");
    }
    parameters.checkStep(step);
    if (parameters.constant("stddev").filter(stddev -> stddev.signum() < 0).isPresent()) {
      throw new BadRequestException("the stddev cannot be negative");
    }
    parameters.checkBounds();
    // As in a range, steps count from a min that is given.
    BigDecimal anchor =
        step.signum() > 0 ? parameters.constant("min").orElse(BigDecimal.ZERO) : BigDecimal.ZERO;
    BigDecimal unit =
        step.signum() > 0 || type.kind().isReal()
            ? step
            : BigDecimal.ONE.movePointLeft(type.scale());
    Node[] inputs = {
      firsts,
      parameters.number("start", 0),
      parameters.number("stddev", 0),
      parameters.number("drift", 0),
      parameters.number("min", -Double.MAX_VALUE),
      parameters.number("max", Double.MAX_VALUE)
    };
    Function<Frame, IntToDoubleFunction> steps =
        frame ->
            new Walker(
                    frame,
                    inputs,
                    bits,
                    unit.doubleValue(),
                    anchor.doubleValue(),
                    parameters.has("start"))
                ::at;
    if (unit.signum() == 0) {
      return calls.reals("walk", type, steps, inputs);
    }
    int scale =
        type.kind().isReal()
            ? Math.max(
                1, Math.max(unit.stripTrailingZeros().scale(), anchor.stripTrailingZeros().scale()))
            : type.scale();
    Checks.range("the decimals of a walk", scale, 0, ScalarType.LONG_DIGITS);
    long factor = unit.movePointRight(scale).min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    long first = anchor.movePointRight(scale).longValue();
    BigDecimal limit = BigDecimal.valueOf(RowParameters.EXACT_IN_DOUBLES, scale);
    if (Stream.of(anchor, parameters.constant("start").orElse(anchor))
        .anyMatch(value -> value.abs().compareTo(limit) > 0)) {
      throw RowParameters.tooManyDigits(limit);
    }
    return calls.longs(
        "walk",
        (NumberVector)
            Calls.numbers(
                type,
                scale,
                BigInteger.valueOf(-RowParameters.EXACT_IN_DOUBLES),
                BigInteger.valueOf(RowParameters.EXACT_IN_DOUBLES)),
        steps.andThen(counts ->
            i -> {
              double count = counts.applyAsDouble(i);
              if (!(Math.abs(first + count * factor) <= RowParameters.EXACT_IN_DOUBLES)) {
                throw RowParameters.tooManyDigits(limit);
              }
              return first + ((long) count) * factor;
            }),
        inputs);
  }

  private static final class Walker {
    private final long[] rows;
    private final long[] firsts;
    private final List<ScalarVector> parameters;
    private final BrownianPath path;

    /** The values are counts of this from the anchor, unless it is 0. */
    private final double unit;

    private final double anchor;
    private final boolean hasStart;

    /** What holds for the parent at hand. */
    private long first = -1;

    private double origin;
    private double start;
    private double stddev;
    private double drift;
    private double min;
    private double max;

    Walker(
        Frame frame, Node[] inputs, RandomBits bits, double unit, double anchor, boolean hasStart) {
      this.anchor = anchor;
      this.hasStart = hasStart;
      this.unit = unit;
      rows = frame.numbers().unscaled();
      firsts = frame.longs(inputs[0]);
      parameters = Stream.of(inputs).skip(1).map(frame::scalars).toList();
      path = new BrownianPath(bits);
    }

    double at(int cell) {
      double here = path.at(rows[cell]);
      if (firsts[cell] != first) {
        enter(cell, firsts[cell] == rows[cell] ? here : path.aside(firsts[cell]));
      }
      double value = start + drift * (double) (rows[cell] - first) + stddev * (here - origin);
      value = value < min || value > max ? reflected(value) : value;
      return unit == 0 ? value : Math.rint(value);
    }

    private void enter(int cell, double atFirst) {
      double perUnit = unit == 0 ? 1 : 1 / unit;
      first = firsts[cell];
      origin = atFirst;
      start = parameters.get(0).real(cell);
      Maths.defined(
          start,
          !hasStart
              || (start >= parameters.get(3).real(cell) && start <= parameters.get(4).real(cell)),
          "the start lies outside min and max");
      stddev = parameters.get(1).real(cell) * perUnit;
      drift = parameters.get(2).real(cell) * perUnit;
      min = (parameters.get(3).real(cell) - anchor) * perUnit;
      max = (parameters.get(4).real(cell) - anchor) * perUnit;
      if (unit > 0) {
        // Inward to whole units, but not for the error of the product.
        min = Math.ceil(min - 1e-6);
        max = Math.floor(max + 1e-6);
      }
      start = Math.max(min, Math.min(max, (start - anchor) * perUnit));
      Maths.defined(stddev, stddev >= 0, "the stddev cannot be negative");
      Maths.defined(min, min <= max, "no value lies between min and max");
    }

    /**
     * The path is mirrored at its bounds. Whole units have theirs half a unit out, so that the last
     * is as frequent as the others.
     */
    private double reflected(double value) {
      double margin = unit == 0 ? 0 : 0.5;
      double low = min - margin;
      double high = max + margin;
      double beyond = value < min ? low - value : value - high;
      double width = high - low;
      if (beyond > width) {
        beyond = width == 0 ? 0 : Math.abs(beyond - 2 * width * Math.rint(beyond / (2 * width)));
      }
      return Math.max(
          min, Math.min(max, value < min ? low + Math.abs(beyond) : high - Math.abs(beyond)));
    }
  }
}
