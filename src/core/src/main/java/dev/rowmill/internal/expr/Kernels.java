package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The loops that operators are made of. A result is null where an argument is. A cell whose value
 * cannot be computed fails the run only if it is live: not null, and in no branch that its row does
 * not take.
 */
public final class Kernels {
  /**
   * Sets cell i of a vector. It throws ArithmeticException, or BadRequestException, if there is no
   * value.
   */
  interface Cell {
    void set(int index);
  }

  private final ExpressionHost host;
  private final Supplier<byte @Nullable []> liveMask;

  /** {@code live} is a mask of the rows that count, or null for all. */
  public Kernels(ExpressionHost host, byte @Nullable [] live) {
    this(host, () -> live);
  }

  private Kernels(ExpressionHost host, Supplier<byte @Nullable []> liveMask) {
    this.host = host;
    this.liveMask = liveMask;
  }

  ExpressionHost host() {
    return host;
  }

  /**
   * For a branch that only the rows which pass the test take. Its mask is made only if a cell needs
   * it.
   */
  Kernels where(IntPredicate taken) {
    List<byte[]> made = new ArrayList<>();
    return new Kernels(
        host,
        () -> {
          if (made.isEmpty()) {
            byte[] live = liveMask.get();
            byte[] mask = new byte[host.capacity()];
            forEach(
                i -> mask[i] = (byte) ((live == null || live[i] != 0) && taken.test(i) ? -1 : 0));
            made.add(mask);
          }
          return made.get(0);
        });
  }

  void forEach(Cell cell) {
    host.addStep(
        count -> {
          for (int i = 0; i < count; i++) {
            cell.set(i);
          }
        });
  }

  /**
   * A vector for numbers within these unscaled bounds, or within the type's own if those are
   * nearer.
   */
  ScalarVector numbers(ScalarType type, int scale, BigInteger min, BigInteger max) {
    BigInteger least = type.least().movePointRight(scale).toBigInteger();
    BigInteger greatest = type.greatest().movePointRight(scale).toBigInteger();
    min = min.max(least).min(greatest);
    max = max.min(greatest).max(least);
    host.reserve(Long.BYTES);
    return Math.max(min.bitLength(), max.bitLength()) < Long.SIZE
        ? new NumberVector(type, scale, min.longValue(), max.longValue(), host.capacity())
        : new WideVector(type, host.capacity());
  }

  /** A vector for any value of a type that has no length. */
  ScalarVector any(ScalarType type) {
    if (type.kind().isReal() || type.kind() == Kind.UUID) {
      host.reserve(Long.BYTES);
      return type.kind() == Kind.UUID
          ? new WideVector(type, host.capacity())
          : new RealVector(type, host.capacity());
    }
    BigInteger huge = BigInteger.ONE.shiftLeft(2 * Long.SIZE);
    return numbers(type, type.heldScale(), huge.negate(), huge);
  }

  TextVector texts(ScalarType type, long maxBytes, Wording wording) {
    host.reserve(maxBytes);
    return new TextVector(type, (int) maxBytes, wording, host.capacity());
  }

  /**
   * Fills a vector of longs. A value outside its bounds, which only its type can have cut, is an
   * overflow.
   */
  ScalarVector longs(NumberVector result, IntToLongFunction value, ScalarVector... arguments) {
    long[] values = result.unscaled();
    long min = result.min();
    long max = result.max();
    return cells(
        result,
        i -> {
          long next = value.applyAsLong(i);
          if (next < min || next > max) {
            throw new ArithmeticException("overflow");
          }
          values[i] = next;
        },
        arguments);
  }

  ScalarVector truths(IntPredicate truth, ScalarVector... arguments) {
    NumberVector result = (NumberVector) any(ScalarType.BOOLEAN);
    long[] values = result.unscaled();
    return cells(result, i -> values[i] = truth.test(i) ? 1 : 0, arguments);
  }

  ScalarVector reals(ScalarType type, IntToDoubleFunction value, ScalarVector... arguments) {
    RealVector result = (RealVector) any(type);
    boolean isFloat = type.kind() == Kind.FLOAT;
    return cells(
        result,
        i -> {
          double next = isFloat ? (float) value.applyAsDouble(i) : value.applyAsDouble(i);
          if (!Double.isFinite(next)) {
            throw new ArithmeticException("overflow");
          }
          result.values()[i] = next;
        },
        arguments);
  }

  /**
   * Fills a vector of exact numbers of any width, slowly. Further digits are rounded half away from
   * zero.
   */
  ScalarVector decimals(
      ScalarVector result, IntFunction<BigDecimal> value, ScalarVector... arguments) {
    if (result instanceof NumberVector numbers) {
      return longs(
          numbers,
          i ->
              value
                  .apply(i)
                  .setScale(numbers.scale(), RoundingMode.HALF_UP)
                  .unscaledValue()
                  .longValueExact(),
          arguments);
    }
    WideVector wide = (WideVector) result;
    return cells(
        wide,
        i -> {
          BigDecimal next = value.apply(i).setScale(wide.type().scale(), RoundingMode.HALF_UP);
          if (next.precision() > wide.type().precision()) {
            throw new ArithmeticException("overflow");
          }
          wide.high()[i] = next.unscaledValue().shiftRight(Long.SIZE).longValue();
          wide.low()[i] = next.unscaledValue().longValue();
        },
        arguments);
  }

  /** Sets the cells that are live, in rising order, and leaves the others as they are. */
  ScalarVector cells(ScalarVector result, Cell cell, ScalarVector... arguments) {
    ScalarVector masked = nullWhereAny(result, arguments);
    byte[] present = masked.present();
    byte[] live = liveMask.get();
    host.addStep(
        count -> {
          int i = 0;
          try {
            for (; i < count; i++) {
              if (present[i] != 0 && (live == null || live[i] != 0)) {
                cell.set(i);
              }
            }
          } catch (ArithmeticException | BadRequestException | DateTimeException e) {
            String reason =
                e instanceof BadRequestException
                    ? e.getMessage()
                    : String.valueOf(e.getMessage()).contains("by zero")
                        ? "division by zero"
                        : "overflow: the value does not fit the type " + result.type();
            throw new RowFailedException(host.placeOf(i) + ": " + reason);
          }
        });
    return masked;
  }

  /** The same values, null where the test fails. */
  ScalarVector presentWhere(ScalarVector vector, IntPredicate test) {
    byte[] mask = new byte[host.capacity()];
    forEach(i -> mask[i] = (byte) (test.test(i) ? -1 : 0));
    return (ScalarVector) vector.withNulls(mask);
  }

  ScalarVector nullWhereAny(ScalarVector result, ScalarVector... arguments) {
    List<byte[]> masks =
        Stream.of(arguments).filter(Vector::isNullable).map(Vector::present).distinct().toList();
    if (masks.size() <= 1) {
      return masks.isEmpty() ? result : (ScalarVector) result.withNulls(masks.get(0));
    }
    byte[] mask = new byte[host.capacity()];
    host.addStep(
        count -> {
          Arrays.fill(mask, 0, count, (byte) -1);
          for (byte[] other : masks) {
            for (int i = 0; i < count; i++) {
              mask[i] &= other[i];
            }
          }
        });
    return (ScalarVector) result.withNulls(mask);
  }
}
