package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.UUID;

/**
 * The type of a value that is no collection. Where a value stands as a number, a date counts days
 * and a timestamp or datetime seconds from 1970, a time seconds from midnight, and a boolean is 0
 * or 1.
 *
 * @param precision the digits of a decimal
 * @param scale the digits after the point of a decimal, or those that a clock shows: 0, 3 or 6
 */
public record ScalarType(Kind kind, int precision, int scale) implements Serializable {
  public static final int MAX_PRECISION = 38;

  /** The most digits that always fit a long. */
  public static final int LONG_DIGITS = 18;

  /** Timestamps are held to the microsecond. */
  public static final int TIMESTAMP_SCALE = 6;

  public static final long SECONDS_PER_DAY = 86_400;

  /** 0001-01-01 and 9999-12-31. */
  private static final long FIRST_DAY = -719_162;

  private static final long LAST_DAY = 2_932_896;

  public static final ScalarType BOOLEAN = of(Kind.BOOLEAN);
  public static final ScalarType INT = of(Kind.INT);
  public static final ScalarType LONG = of(Kind.LONG);
  public static final ScalarType FLOAT = of(Kind.FLOAT);
  public static final ScalarType DOUBLE = of(Kind.DOUBLE);
  public static final ScalarType DATE = of(Kind.DATE);
  public static final ScalarType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final ScalarType DATETIME = of(Kind.DATETIME);
  public static final ScalarType TIME = of(Kind.TIME);
  public static final ScalarType STRING = of(Kind.STRING);
  public static final ScalarType BYTES = of(Kind.BYTES);
  public static final ScalarType UUID = of(Kind.UUID);

  public ScalarType {
    if (kind == Kind.DECIMAL) {
      Checks.range("the precision", precision, 1, MAX_PRECISION);
      Checks.range("the scale", scale, 0, precision);
    }
  }

  /** The type of any kind but a decimal. */
  public static ScalarType of(Kind kind) {
    return new ScalarType(kind, 0, 0);
  }

  public static ScalarType decimal(int precision, int scale) {
    return new ScalarType(Kind.DECIMAL, precision, scale);
  }

  /** A timestamp that shows at least this many digits of its fraction. */
  public static ScalarType timestamp(int digits) {
    return TIMESTAMP.withDigits(digits);
  }

  /** For a type with a clock, the one that shows at least this many digits of its fraction. */
  public ScalarType withDigits(int digits) {
    return new ScalarType(kind, 0, Math.min(TIMESTAMP_SCALE, (Math.max(0, digits) + 2) / 3 * 3));
  }

  /** The digits after the point that a value can have; not for floats and doubles. */
  public int heldScale() {
    return kind.hasClock() ? TIMESTAMP_SCALE : scale;
  }

  public BigDecimal least() {
    return switch (kind) {
      case BOOLEAN, TIME -> BigDecimal.ZERO;
      case INT, LONG -> greatest().negate().subtract(BigDecimal.ONE);
      case DATE -> BigDecimal.valueOf(FIRST_DAY);
      case TIMESTAMP, DATETIME -> BigDecimal.valueOf(FIRST_DAY * SECONDS_PER_DAY);
      default -> greatest().negate();
    };
  }

  public BigDecimal greatest() {
    return switch (kind) {
      case BOOLEAN -> BigDecimal.ONE;
      case INT -> BigDecimal.valueOf(Integer.MAX_VALUE);
      case LONG -> BigDecimal.valueOf(Long.MAX_VALUE);
      case FLOAT -> new BigDecimal("3.4028235E38");
      case DOUBLE -> new BigDecimal("1.7976931348623157E308");
      case DECIMAL -> new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
      case DATE -> BigDecimal.valueOf(LAST_DAY);
      case TIMESTAMP, DATETIME ->
          BigDecimal.valueOf((LAST_DAY + 1) * SECONDS_PER_DAY * 1_000_000 - 1, TIMESTAMP_SCALE);
      case TIME -> BigDecimal.valueOf(SECONDS_PER_DAY * 1_000_000 - 1, TIMESTAMP_SCALE);
      case STRING, BYTES, UUID -> throw new IllegalStateException(this + " is no number");
    };
  }

  @Override
  public String toString() {
    return kind == Kind.DECIMAL ? "decimal(" + precision + "," + scale + ")" : kind.word();
  }
}
