package dev.rowmill.internal.domain;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The numbers of a {@link Domain.Logarithmic}. Exact ones are slow, but few curves need them. */
final class LogarithmicPoints implements VectorSource {
  private final Domain.Logarithmic domain;

  private final long firstBits;
  private final ScalarVector vector;

  LogarithmicPoints(Domain.Logarithmic domain, int capacity) {
    this.domain = domain;
    firstBits = Double.doubleToLongBits(domain.min().doubleValue());
    ScalarType type = domain.type();
    vector =
        type.kind().isReal()
            ? new RealVector(type, capacity)
            : unscaled(domain.max()).bitLength() >= Long.SIZE
                ? new WideVector(type, capacity)
                : new NumberVector(
                    type,
                    type.scale(),
                    unscaled(domain.min()).longValue(),
                    unscaled(domain.max()).longValue(),
                    capacity);
  }

  @Override
  public ScalarVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    boolean isFloat = domain.type().kind() == Kind.FLOAT;
    for (int i = 0; i < count; i++) {
      double value = Double.longBitsToDouble(firstBits + keys[i]);
      if (vector instanceof RealVector reals) {
        reals.values()[i] = isFloat ? (float) value : value;
      } else if (vector instanceof WideVector wide) {
        BigInteger exact = onAStep(value, keys[i]);
        wide.high()[i] = exact.shiftRight(Long.SIZE).longValue();
        wide.low()[i] = exact.longValue();
      } else {
        ((NumberVector) vector).unscaled()[i] = onAStep(value, keys[i]).longValue();
      }
    }
  }

  /** A hash of the key gives the digits that the double lacks, which would else all be even. */
  private BigInteger onAStep(double value, long key) {
    double rest = Math.ulp(value) * RandomBits.fraction(RandomBits.redraw(key));
    BigDecimal steps =
        new BigDecimal(value)
            .add(new BigDecimal(rest))
            .subtract(domain.min())
            .divide(domain.step(), 0, RoundingMode.HALF_UP);
    return unscaled(
        domain.min().add(steps.multiply(domain.step())).max(domain.min()).min(domain.max()));
  }

  private BigInteger unscaled(BigDecimal number) {
    return number.movePointRight(domain.type().scale()).toBigInteger();
  }
}
