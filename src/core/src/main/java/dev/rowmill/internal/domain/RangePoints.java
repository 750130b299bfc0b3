package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.distribution.EvenSpread;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The points of a range, in the narrowest vector that holds them exactly. */
final class RangePoints implements VectorSource {
  /** Up to this power of ten, one division gives the double nearest to a decimal. */
  private static final int EXACT_POWERS = 22;

  private final EvenSpread spread;
  private final int scale;
  private final BigInteger min;
  private final BigInteger step;
  private final BigInteger stride;
  private final ScalarVector vector;
  private @Nullable DecimalGrid grid;

  RangePoints(Domain.Range range, int capacity) {
    ScalarType type = range.type();
    spread = EvenSpread.of(range);
    // A float or double always shows a decimal, so that readers do not take it for an integer.
    scale =
        type.kind().isReal()
            ? Math.max(1, Math.max(digits(range.min()), digits(range.step())))
            : type.heldScale();
    min = range.min().movePointRight(scale).toBigIntegerExact();
    step = range.step().movePointRight(scale).toBigIntegerExact();
    stride = step.multiply(spread.stride());
    BigInteger max = range.max().movePointRight(scale).toBigIntegerExact();
    int bits = Math.max(min.bitLength(), max.bitLength());
    if (type.kind().isReal() && (bits > 53 || scale > EXACT_POWERS)) {
      vector = new RealVector(type, capacity);
      grid = DecimalGrid.of(range).orElse(null);
    } else if (bits >= Long.SIZE) {
      vector = new WideVector(type, capacity);
    } else {
      vector = new NumberVector(type, scale, min.longValue(), max.longValue(), capacity);
    }
  }

  @Override
  public ScalarVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    if (vector instanceof NumberVector numbers) {
      fillNumbers(keys, count, numbers.unscaled());
    } else if (vector instanceof WideVector wide) {
      Arrays.fill(wide.high(), 0, count, min.shiftRight(Long.SIZE).longValue());
      Arrays.fill(wide.low(), 0, count, min.longValue());
      addProducts(wide, count, stride, i -> keys[i]);
      addProducts(wide, count, step, i -> spread.extra(keys[i]));
    } else {
      fillReals(keys, count, ((RealVector) vector).values());
    }
  }

  /** A product may wrap around, but each sum fits. */
  private void fillNumbers(long[] keys, int count, long[] values) {
    long first = min.longValue();
    long apart = stride.longValue();
    for (int i = 0; i < count; i++) {
      values[i] = first + keys[i] * apart;
    }
    if (spread.hasExtras()) {
      long unit = step.longValue();
      for (int i = 0; i < count; i++) {
        values[i] += spread.extra(keys[i]) * unit;
      }
    }
  }

  private static void addProducts(
      WideVector wide, int count, BigInteger factor, IntToLongFunction multiples) {
    long factorHigh = factor.shiftRight(Long.SIZE).longValue();
    long factorLow = factor.longValue();
    for (int i = 0; i < count; i++) {
      long multiple = multiples.applyAsLong(i);
      long low = multiple * factorLow;
      wide.low()[i] += low;
      wide.high()[i] +=
          multiple * factorHigh
              + Unsigned.multiplyHigh(factorLow, multiple)
              + Unsigned.carry(wide.low()[i], low);
    }
  }

  /** Fills in floats or doubles of magnitudes that need an exponent. */
  private void fillReals(long[] keys, int count, double[] values) {
    boolean isFloat = vector.type().kind() == Kind.FLOAT;
    for (int i = 0; i < count; i++) {
      double quick = grid == null ? Double.NaN : grid.nearest(spread.point(keys[i]));
      if (isFloat) {
        // Rounding twice goes wrong only halfway between two floats.
        boolean isSure = (float) Math.nextDown(quick) == (float) Math.nextUp(quick);
        values[i] = isSure ? (float) quick : exactly(keys[i]).floatValue();
      } else {
        values[i] = Double.isNaN(quick) ? exactly(keys[i]).doubleValue() : quick;
      }
    }
  }

  private BigDecimal exactly(long key) {
    return new BigDecimal(
        min.add(stride.multiply(BigInteger.valueOf(key)))
            .add(step.multiply(BigInteger.valueOf(spread.extra(key)))),
        scale);
  }

  private static int digits(BigDecimal number) {
    return number.stripTrailingZeros().scale();
  }
}
