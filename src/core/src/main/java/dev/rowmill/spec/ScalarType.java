package dev.rowmill.spec;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of a value that is no collection. Where a value stands as a number, a date counts days
 * and a timestamp seconds from 1970, and a boolean is 0 or 1.
 *
 * @param precision the digits of a decimal
 * @param scale the digits after the point of a decimal, or those that a timestamp shows: 0, 3 or 6
 */
public record ScalarType(Kind kind, int precision, int scale) implements Serializable {
  public static final int MAX_PRECISION = 38;

  private static final Pattern DECIMAL_NAME =
      Pattern.compile("(?:decimal|numeric) ?\\( ?(\\d{1,2}) ?(?:, ?(\\d{1,2}) ?)?\\)");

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
  public static final ScalarType STRING = of(Kind.STRING);
  public static final ScalarType BYTES = of(Kind.BYTES);
  public static final ScalarType UUID = of(Kind.UUID);

  public ScalarType {
    if (kind == Kind.DECIMAL) {
      BadRequestException.checkRange("the precision", precision, 1, MAX_PRECISION);
      BadRequestException.checkRange("the scale", scale, 0, precision);
    }
  }

  /** Any kind but a decimal. */
  public static ScalarType of(Kind kind) {
    return new ScalarType(kind, 0, 0);
  }

  public static ScalarType decimal(int precision, int scale) {
    return new ScalarType(Kind.DECIMAL, precision, scale);
  }

  /**
   * Empty unless the name is one such as decimal(10, 2).
   *
   * @hidden
   */
  public static Optional<ScalarType> parseDecimal(String name) {
    Matcher digits = DECIMAL_NAME.matcher(name);
    return digits.matches()
        ? Optional.of(
            decimal(
                Integer.parseInt(digits.group(1)),
                digits.group(2) == null ? 0 : Integer.parseInt(digits.group(2))))
        : Optional.empty();
  }

  /** A timestamp that shows at least this many digits of its fraction. */
  public static ScalarType timestamp(int digits) {
    return new ScalarType(
        Kind.TIMESTAMP, 0, Math.min(TIMESTAMP_SCALE, (Math.max(0, digits) + 2) / 3 * 3));
  }

  /**
   * The digits after the point that a value can have; not for floats and doubles.
   *
   * @hidden
   */
  public int heldScale() {
    return kind == Kind.TIMESTAMP ? TIMESTAMP_SCALE : scale;
  }

  public BigDecimal least() {
    return switch (kind) {
      case BOOLEAN -> BigDecimal.ZERO;
      case INT, LONG -> greatest().negate().subtract(BigDecimal.ONE);
      case DATE -> BigDecimal.valueOf(FIRST_DAY);
      case TIMESTAMP -> BigDecimal.valueOf(FIRST_DAY * SECONDS_PER_DAY);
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
      case TIMESTAMP ->
          BigDecimal.valueOf((LAST_DAY + 1) * SECONDS_PER_DAY * 1_000_000 - 1, TIMESTAMP_SCALE);
      case STRING, BYTES, UUID -> throw new IllegalStateException(this + " is no number");
    };
  }

  /**
   * Refuses a number that is no value of this type. {@code shown} names it in the message.
   *
   * @hidden
   */
  public BigDecimal check(BigDecimal value, String shown) {
    if (value.compareTo(least()) < 0 || value.compareTo(greatest()) > 0) {
      throw new BadRequestException(
          shown
              + " is outside the type "
              + this
              + ", which goes from "
              + show(least())
              + " to "
              + show(greatest()));
    }
    if (!kind.isReal() && value.stripTrailingZeros().scale() > heldScale()) {
      throw new BadRequestException(
          shown
              + (heldScale() == 0
                  ? " is not a whole number"
                  : " has more than the " + heldScale() + " decimals of the type " + this));
    }
    return value;
  }

  /**
   * A value, given as a number, in words.
   *
   * @hidden
   */
  public String show(BigDecimal value) {
    return switch (kind) {
      case DATE -> LocalDate.ofEpochDay(value.longValue()).toString();
      case TIMESTAMP -> instant(value.movePointRight(TIMESTAMP_SCALE).longValue()).toString();
      case FLOAT, DOUBLE -> value.toString();
      default -> value.toPlainString();
    };
  }

  /**
   * Not API.
   *
   * @hidden
   */
  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000L);
  }

  @Override
  public String toString() {
    return kind == Kind.DECIMAL ? "decimal(" + precision + "," + scale + ")" : kind.word();
  }
}
