package dev.rowmill.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Fold;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the nodes of one column's operators. A result is null where an argument is. A cell whose
 * value cannot be computed fails the run only if it is live: not null, and in no branch that its
 * row does not take.
 *
 * <p>Equal calls are one node, so a call's name must tell all that its kernel depends on beside its
 * arguments and its type.
 */
public final class Calls {
  /**
   * Sets cell i of a vector. It throws ArithmeticException, or BadRequestException, if there is no
   * value.
   */
  interface Cell {
    void set(int index);

    /** Sets that many cells at once, if it can and none fails, and tells whether it has. */
    default boolean setAll(int count) {
      return false;
    }
  }

  private final String path;
  private final boolean isInCollection;
  private final Map<List<Object>, Node> made;

  private final List<Node> live;

  /** The masks of a result, if they are not the arguments'. */
  private final @Nullable List<Node> nulls;

  /** Whether a result never falls unless an argument does. */
  private final boolean keepsOrder;

  /**
   * {@code made} holds the calls of a spec so far, and {@code live} the masks of the column's own
   * nulls.
   */
  public Calls(String path, boolean isInCollection, Map<List<Object>, Node> made, List<Node> live) {
    this(path, isInCollection, made, live, null, false);
  }

  private Calls(
      String path,
      boolean isInCollection,
      Map<List<Object>, Node> made,
      List<Node> live,
      @Nullable List<Node> nulls,
      boolean keepsOrder) {
    this.keepsOrder = keepsOrder;
    this.path = path;
    this.isInCollection = isInCollection;
    this.made = made;
    this.live = live;
    this.nulls = nulls;
  }

  /** The calls of a branch that a row takes only where the mask is present. */
  public Calls where(Node taken) {
    return new Calls(path, isInCollection, made, List.of(masked(taken, live)), null, false);
  }

  /**
   * The calls of an operand that is evaluated at other rows, where no branch of this one counts.
   */
  Calls forOtherRows() {
    return new Calls(path, isInCollection, made, List.of(), null, false);
  }

  /** Masks of the rows that count. */
  public List<Node> live() {
    return live;
  }

  /** For an operator that reads null arguments too, and is null only where these masks are. */
  Calls nullOnlyWhere(List<Node> masks) {
    return new Calls(path, isInCollection, made, live, masks, false);
  }

  /** For one call whose result never falls unless an argument does, if that holds. */
  Calls keepingOrder(boolean holds) {
    return new Calls(path, isInCollection, made, live, nulls, holds);
  }

  private Traits traitsOf(Traits known, List<Node> arguments) {
    boolean isSorted =
        keepsOrder
            && arguments.stream()
                .allMatch(argument -> argument.traits().isSorted() && !argument.isNullable());
    return new Traits(known.isDistinct(), known.isSorted() || isSorted);
  }

  /**
   * The shape of numbers within these unscaled bounds, or within the type's own if those are
   * nearer.
   */
  static ScalarVector numbers(ScalarType type, int scale, BigInteger min, BigInteger max) {
    BigInteger least = type.least().movePointRight(scale).toBigInteger();
    BigInteger greatest = type.greatest().movePointRight(scale).toBigInteger();
    min = min.max(least).min(greatest);
    max = max.min(greatest).max(least);
    return Math.max(min.bitLength(), max.bitLength()) < Long.SIZE
        ? new NumberVector(type, scale, min.longValue(), max.longValue(), 0)
        : new WideVector(type, 0);
  }

  /** The shape of any value of a type that has no length. */
  static ScalarVector any(ScalarType type) {
    if (type.kind().isReal() || type.kind() == Kind.UUID) {
      return type.kind() == Kind.UUID ? new WideVector(type, 0) : new RealVector(type, 0);
    }
    BigInteger huge = BigInteger.ONE.shiftLeft(2 * Long.SIZE);
    return numbers(type, type.heldScale(), huge.negate(), huge);
  }

  static TextVector texts(ScalarType type, long maxBytes, TextProfile profile) {
    Footprint.checkRowBytes(maxBytes);
    return new TextVector(type, (int) maxBytes, profile, 0);
  }

  /**
   * A call that cannot fail, and runs over all rows, live or not. It reads nulls only after {@link
   * #nullOnlyWhere}.
   */
  Node loop(String name, ScalarVector shape, Traits traits, Call.Kernel kernel, Node... arguments) {
    return loop(name, shape, traits, Call.Purity.PURE, kernel, List.of(arguments));
  }

  Node loop(
      String name,
      ScalarVector shape,
      Traits traits,
      Call.Purity purity,
      Call.Kernel kernel,
      List<Node> inputs) {
    return once(
        List.of(name, shape.type(), inputs),
        () -> {
          if (nulls != null) {
            return masked(new Call(shape, traits, inputs, kernel), nulls);
          }
          Node call = new Call(shape, traitsOf(traits, inputs), inputs, purity, kernel);
          // A look-up is far quicker than making and comparing texts.
          boolean readsTexts =
              inputs.stream().anyMatch(input -> input.shape() instanceof TextVector);
          return masked(
              readsTexts && shape instanceof NumberVector ? Reference.tabulated(call) : call,
              inputs);
        });
  }

  /** A call that cannot fail, and sets one cell at a time, in rising order. */
  Node eachCell(
      String name,
      ScalarVector shape,
      BiFunction<Frame, ScalarVector, IntConsumer> kernel,
      Node... arguments) {
    return loop(
        name,
        shape,
        Traits.NONE,
        (frame, out) -> {
          IntConsumer cell = kernel.apply(frame, out);
          return count -> {
            for (int i = 0; i < count; i++) {
              cell.accept(i);
            }
          };
        },
        arguments);
  }

  /** A fold, of which only a live cell can fail. */
  Node fold(
      String name,
      Vector shape,
      Fold.Stretches rows,
      Node term,
      boolean mayOverflow,
      Fold.Kernel kernel) {
    Node counting = masked(RowNumber.NODE, live);
    Fold.Kernel checked =
        (frame, terms, out) -> {
          Fold.Folder folder = kernel.bind(frame, terms, out);
          return (afresh, from, to, cell) -> {
            try {
              folder.fold(afresh, from, to, cell);
            } catch (ArithmeticException e) {
              throw failure(e, out.type(), frame.numbers().unscaled()[cell]);
            }
          };
        };
    return once(
        List.of(name, rows, term, counting, path),
        () -> new Fold(shape, rows, counting, term, mayOverflow, checked));
  }

  /** A mask that a loop fills from the arguments. */
  Node mask(String name, BiFunction<Frame, byte[], IntConsumer> loop, Node... arguments) {
    return once(
        List.of(name, List.of(arguments)),
        () -> Call.nulls(List.of(arguments), (frame, out) -> loop.apply(frame, out.present())));
  }

  /** Longs from a loop that cannot fail. */
  Node longLoop(
      String name,
      ScalarVector shape,
      BiFunction<Frame, long[], IntConsumer> loop,
      Node... arguments) {
    return loop(
        name,
        shape,
        Traits.NONE,
        (frame, out) -> loop.apply(frame, ((NumberVector) out).unscaled()),
        arguments);
  }

  /** Booleans from a loop that cannot fail. */
  Node truths(String name, BiFunction<Frame, long[], IntConsumer> loop, Node... arguments) {
    return longLoop(name, any(ScalarType.BOOLEAN), loop, arguments);
  }

  /**
   * Longs. A value outside the shape's bounds, which only its type can have cut, is an overflow.
   */
  Node longs(
      String name,
      NumberVector shape,
      Function<Frame, IntToLongFunction> kernel,
      Node... arguments) {
    long min = shape.min();
    long max = shape.max();
    return cells(
        name,
        shape,
        (frame, out) -> {
          IntToLongFunction value = kernel.apply(frame);
          long[] values = ((NumberVector) out).unscaled();
          return i -> {
            long next = value.applyAsLong(i);
            values[i] = fitting(next, next >= min && next <= max);
          };
        },
        arguments);
  }

  Node reals(
      String name,
      ScalarType type,
      Function<Frame, IntToDoubleFunction> kernel,
      Node... arguments) {
    boolean isFloat = type.kind() == Kind.FLOAT;
    return cells(
        name,
        any(type),
        (frame, out) -> {
          IntToDoubleFunction value = kernel.apply(frame);
          double[] values = ((RealVector) out).values();
          return i ->
              values[i] = finite(isFloat ? (float) value.applyAsDouble(i) : value.applyAsDouble(i));
        },
        arguments);
  }

  /** Exact numbers of any width, slowly. Further digits are rounded half away from zero. */
  Node decimals(
      String name,
      ScalarVector shape,
      Function<Frame, IntFunction<BigDecimal>> kernel,
      Node... arguments) {
    if (shape instanceof NumberVector numbers) {
      return longs(
          name,
          numbers,
          kernel.andThen(value ->
              i ->
                  value
                      .apply(i)
                      .setScale(numbers.scale(), RoundingMode.HALF_UP)
                      .unscaledValue()
                      .longValueExact()),
          arguments);
    }
    return cells(
        name,
        shape,
        (frame, out) -> {
          IntFunction<BigDecimal> value = kernel.apply(frame);
          WideVector wide = (WideVector) out;
          return i -> {
            BigDecimal next = value.apply(i).setScale(wide.type().scale(), RoundingMode.HALF_UP);
            wide.low()[i] =
                fitting(
                    next.unscaledValue().longValue(), next.precision() <= wide.type().precision());
            wide.high()[i] = next.unscaledValue().shiftRight(Long.SIZE).longValue();
          };
        },
        arguments);
  }

  /** Sets the cells that are live, in rising order, and leaves the others as they are. */
  Node cells(
      String name,
      ScalarVector shape,
      BiFunction<Frame, ScalarVector, Cell> kernel,
      Node... arguments) {
    List<Node> masks = List.of(masked(RowNumber.NODE, nulls != null ? nulls : List.of(arguments)));
    Node counting = masked(masks.get(0), live);
    List<Node> inputs = Stream.concat(Stream.of(arguments), Stream.of(counting)).toList();
    Call.Kernel loop =
        (frame, out) -> {
          Cell cell = kernel.apply(frame, out);
          byte[] counts = frame.vector(counting).present();
          return count -> {
            if (cell.setAll(count)) {
              return;
            }
            int i = 0;
            try {
              for (; i < count; i++) {
                if (counts[i] != 0) {
                  cell.set(i);
                }
              }
            } catch (ArithmeticException | BadRequestException | DateTimeException e) {
              throw failure(e, shape.type(), frame.numbers().unscaled()[i]);
            }
          };
        };
    return once(
        List.of(name, shape.type(), inputs, path),
        () ->
            masked(
                new Call(
                    shape, traitsOf(Traits.NONE, inputs), inputs, Footprint::expectFailures, loop),
                masks));
  }

  /** A node's values, also null where a mask is. */
  Node masked(Node values, List<Node> masks) {
    List<Node> nullable = masks.stream().filter(Node::isNullable).toList();
    return nullable.isEmpty()
        ? values
        : once(List.of(values, nullable), () -> Mask.of(values, nullable));
  }

  public Node once(List<Object> key, Supplier<Node> maker) {
    if (!made.containsKey(key)) {
      made.put(key, maker.get());
    }
    return requireNonNull(made.get(key));
  }

  static double finite(double value) {
    fitting(0, Double.isFinite(value));
    return value;
  }

  static long fitting(long value, boolean fits) {
    if (!fits) {
      throw new ArithmeticException("overflow");
    }
    return value;
  }

  private RowFailedException failure(RuntimeException cause, ScalarType type, long row) {
    String reason =
        cause instanceof BadRequestException
            ? cause.getMessage()
            : String.valueOf(cause.getMessage()).contains("by zero")
                ? "division by zero"
                : "overflow: the value does not fit the type " + type;
    return new RowFailedException(path + (isInCollection ? "" : ", row " + row) + ": " + reason);
  }
}
