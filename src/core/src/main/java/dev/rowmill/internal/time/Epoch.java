package dev.rowmill.internal.time;

import dev.rowmill.internal.random.Divisor;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigInteger;

/** Counts seconds from 1970, or a power of ten of them. A half is rounded away from 0. */
public final class Epoch {
  private final long factor;
  private final long half;
  private final Divisor unit;

  /** For values of a kind, to that many decimals of a second. */
  public Epoch(Kind kind, int decimals) {
    factor = kind == Kind.DATE ? Days.MICROS : 1;
    long micros = BigInteger.TEN.pow(ScalarType.TIMESTAMP_SCALE - decimals).longValue();
    half = micros / 2;
    unit = new Divisor(micros);
  }

  public long of(long time) {
    long sign = time >> 63;
    return (unit.divide(Math.abs(time) * factor + half) ^ sign) - sign;
  }

  public void fill(long[] times, long[] counts, int cells) {
    for (int i = 0; i < cells; i++) {
      counts[i] = of(times[i]);
    }
  }
}
