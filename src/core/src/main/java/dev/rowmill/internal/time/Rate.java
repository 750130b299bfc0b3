package dev.rowmill.internal.time;

import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.random.Divisor;
import dev.rowmill.spec.BadRequestException;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Evenly spaced rows: the microsecond of each after row 0, in exact arithmetic. */
public final class Rate {
  private static final BigDecimal LEAST = new BigDecimal("0.001");
  private static final BigDecimal GREATEST = BigDecimal.valueOf(1_000_000_000);
  private static final int MAX_DIGITS = 9;
  private static final int MAX_DECIMALS = 3;

  /** A hundred years, which is how long an endless table lasts. */
  private static final long ENDLESS_MICROS = 36_525L * 86_400 * 1_000_000;

  /** So many rows take so many microseconds. Their product fits a long. */
  private final long rows;

  private final long micros;

  /** A row or time below this can be multiplied before it is divided. */
  private final long noOverflow;

  private final Divisor perRows;
  private final Divisor perMicros;

  public Rate(BigDecimal perSecond) {
    BigDecimal plain = perSecond.stripTrailingZeros();
    if (plain.compareTo(LEAST) < 0
        || plain.compareTo(GREATEST) > 0
        || plain.scale() > MAX_DECIMALS
        || plain.precision() > MAX_DIGITS) {
      throw new BadRequestException(
          "a rate must be from 0.001 to 1B rows a second, with at most three decimals and nine digits, but is "
              + Quantities.rounded(perSecond.doubleValue()));
    }
    int decimals = Math.max(0, plain.scale());
    BigInteger count = plain.movePointRight(decimals).toBigIntegerExact();
    BigInteger time = BigInteger.TEN.pow(6 + decimals);
    rows = count.divide(count.gcd(time)).longValueExact();
    micros = time.divide(count.gcd(time)).longValueExact();
    noOverflow = Long.MAX_VALUE / 2 / Math.max(rows, micros);
    perRows = new Divisor(rows);
    perMicros = new Divisor(micros);
  }

  /** The rows of an endless table. */
  public long endlessRows() {
    return rowsBefore(ENDLESS_MICROS);
  }

  /**
   * Whether a long can count the microseconds of that many rows, with room to add any timestamp.
   */
  public boolean canTime(long count) {
    return count / rows < Long.MAX_VALUE / 4 / micros;
  }

  public long timeOf(long row) {
    long whole = row < noOverflow ? 0 : perRows.divide(row);
    return whole * micros + perRows.divide((row - whole * rows) * micros);
  }

  /** How many rows come before a time that is not negative, and whose rows a long can count. */
  public long rowsBefore(long time) {
    long whole = time < noOverflow ? 0 : perMicros.divide(time);
    return whole * rows + perMicros.divide((time - whole * micros) * rows + micros - 1);
  }
}
