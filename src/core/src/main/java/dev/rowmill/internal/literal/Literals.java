package dev.rowmill.internal.literal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Values as people and spreadsheets spell them. A spelling that could mean two things is refused.
 */
public final class Literals {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d[\\d_]{0,400}\\.?\\d{0,400}|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");

  /** With two commas, or with one and a point, a comma cannot be a decimal one. */
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}((,\\d{3}){2,20}(\\.\\d+)?|,\\d{3}\\.\\d+)");

  private static final Pattern POINT_FOR_THOUSANDS =
      Pattern.compile("\\s*[-+\u2212]?[1-9]\\d{0,2}\\.\\d{3}\\s*");

  private static final Pattern UUID_DIGITS =
      Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
  private static final Pattern DECIMAL_NAME =
      Pattern.compile("(?:decimal|numeric) ?\\( ?(\\d{1,2}) ?(?:, ?(\\d{1,2}) ?)?\\)");
  private static final int SHOWN_CHARACTERS = 60;

  private Literals() {}

  /**
   * A value as mapping tables hold it: a string's or bytes' own bytes, the bits of a double, and
   * any other as its unscaled number, little-endian, in one long or two.
   */
  public static byte[] bytes(ScalarType type, String text) {
    return switch (type.kind()) {
      case STRING -> text.getBytes(UTF_8);
      case BYTES -> hex(text);
      case UUID -> words(uuid(text), 2);
      case FLOAT, DOUBLE -> {
        BigDecimal number = value(type, text);
        double real = type.kind() == Kind.FLOAT ? number.floatValue() : number.doubleValue();
        if (real == 0 && number.signum() != 0) {
          throw new BadRequestException(quote(text) + " is too near 0 for the type " + type);
        }
        yield words(BigInteger.valueOf(Double.doubleToLongBits(real)), 1);
      }
      default ->
          words(
              value(type, text).setScale(type.heldScale()).unscaledValue(),
              type.precision() > ScalarType.LONG_DIGITS ? 2 : 1);
    };
  }

  /** A value of a type that has an order, as a number. */
  public static BigDecimal value(ScalarType type, String text) {
    BigDecimal value =
        switch (type.kind()) {
          case BOOLEAN -> truth(text) ? BigDecimal.ONE : BigDecimal.ZERO;
          case DATE -> Times.days(text);
          case TIMESTAMP, DATETIME -> Times.seconds(text);
          case TIME -> Times.secondsOfDay(text);
          default -> number(text);
        };
    return Literals.check(type, value, quote(text));
  }

  /** Refuses a number that is no value of the type. {@code shown} names it in the message. */
  public static BigDecimal check(ScalarType type, BigDecimal value, String shown) {
    if (value.compareTo(type.least()) < 0 || value.compareTo(type.greatest()) > 0) {
      throw new BadRequestException(
          "%s is outside the type %s, which goes from %s to %s"
              .formatted(shown, type, show(type, type.least()), show(type, type.greatest())));
    }
    if (!type.kind().isReal() && value.stripTrailingZeros().scale() > type.heldScale()) {
      throw new BadRequestException(
          shown
              + (type.heldScale() == 0
                  ? " is not a whole number"
                  : " has more than the " + type.heldScale() + " decimals of the type " + type));
    }
    return value;
  }

  /** The spelling of a value that is given as a number. */
  public static String show(ScalarType type, BigDecimal value) {
    return switch (type.kind()) {
      case DATE -> LocalDate.ofEpochDay(value.longValue()).toString();
      case TIMESTAMP, DATETIME, TIME -> {
        String moment = Times.instant(held(type, value)).toString();
        yield type.kind() == Kind.TIMESTAMP
            ? moment
            : moment.substring(
                type.kind() == Kind.TIME ? moment.indexOf('T') + 1 : 0, moment.length() - 1);
      }
      case FLOAT, DOUBLE -> value.toString();
      default -> value.toPlainString();
    };
  }

  /** A date or time as a vector holds it. */
  public static long held(ScalarType type, BigDecimal value) {
    return value.movePointRight(type.heldScale()).longValue();
  }

  /** The distance between neighbouring floats or doubles at the end that is further from 0. */
  public static BigDecimal ulp(ScalarType type, BigDecimal min, BigDecimal max) {
    BigDecimal end = min.abs().max(max.abs());
    return new BigDecimal(
        type.kind() == Kind.FLOAT ? Math.ulp(end.floatValue()) : Math.ulp(end.doubleValue()));
  }

  /** The shortest decimal that reads back as this double; the same on every JDK. */
  public static BigDecimal shortest(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  /** The type that a name such as decimal(10, 2) means; empty for any other name. */
  public static Optional<ScalarType> decimalType(String name) {
    Matcher digits = DECIMAL_NAME.matcher(name);
    if (!digits.matches()) {
      return Optional.empty();
    }
    int scale = digits.group(2) == null ? 0 : Integer.parseInt(digits.group(2));
    return Optional.of(ScalarType.decimal(Integer.parseInt(digits.group(1)), scale));
  }

  public static BigDecimal number(String text) {
    String digits = text.strip().replace('\u2212', '-');
    if (NUMBER.matcher(digits).matches() || GROUPED.matcher(digits).matches()) {
      return new BigDecimal(digits.replace("_", "").replace(",", ""));
    }
    throw new BadRequestException(
        quote(text)
            + (digits.matches("[-+]?[\\d.]*,[\\d.,]+")
                ? " has a comma, which could mark decimals or thousands; write a point for decimals and nothing for thousands"
                : digits.matches("[-+]?\\d{1,3}(\\.\\d{3}){2,}")
                    ? " has points between its thousands; write it without them"
                    : " is not a number such as 12, -0.5 or 1e6"));
  }

  /** Whether a number's point could also group thousands, as in much of the world. */
  public static boolean mayGroupThousands(String text) {
    return POINT_FOR_THOUSANDS.matcher(text).matches();
  }

  /** For a text that must be a whole number, where three decimals would be odd. */
  public static void refusePointForThousands(String text) {
    if (mayGroupThousands(text)) {
      throw ambiguousPoint(text);
    }
  }

  public static BadRequestException ambiguousPoint(String text) {
    String number = text.strip();
    return new BadRequestException(
        quote(number)
            + " has a point, which could mark thousands or decimals; write "
            + number.replace(".", "")
            + " for thousands, or "
            + number
            + "0 for decimals");
  }

  public static boolean truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "t", "y", "1" -> true;
      case "false", "no", "off", "f", "n", "0" -> false;
      default -> throw new BadRequestException(quote(text) + " is not true or false");
    };
  }

  /** A user's text for a message, cut short if it is long. */
  public static String quote(String text) {
    return text.codePointCount(0, text.length()) > SHOWN_CHARACTERS
        ? "'" + text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "...'"
        : "'" + text + "'";
  }

  private static byte[] hex(String text) {
    try {
      return HexFormat.of().parseHex(text.strip().replaceFirst("^(0x|\\\\x)", ""));
    } catch (IllegalArgumentException e) {
      throw new BadRequestException(
          quote(text) + " is not bytes, which are written as pairs of hexadecimal digits");
    }
  }

  private static BigInteger uuid(String text) {
    if (!UUID_DIGITS.matcher(text.strip()).matches()) {
      throw new BadRequestException(quote(text) + " is not a uuid of 32 hexadecimal digits");
    }
    return new BigInteger(text.strip().replace("-", ""), 16);
  }

  private static byte[] words(BigInteger number, int count) {
    ByteBuffer words = ByteBuffer.allocate(count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int word = 0; word < count; word++) {
      words.putLong(number.shiftRight(word * Long.SIZE).longValue());
    }
    return words.array();
  }
}
