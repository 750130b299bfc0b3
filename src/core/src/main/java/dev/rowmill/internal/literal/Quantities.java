package dev.rowmill.internal.literal;

import dev.rowmill.spec.BadRequestException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts and byte sizes as people write them. */
public final class Quantities {
  private static final Pattern QUANTITY =
      Pattern.compile("([-+]?\\d[\\d_]{0,40}(?:\\.\\d{1,40})?(?:e[-+]?\\d{1,3})?) ?([a-z]*)");

  private Quantities() {}

  /** Reads 1000, 1_000_000, 1e9, 10K, 10M, 2.5B or 1T. */
  public static long parseCount(String text) {
    return parse(
        text, Quantities::countUnit, "a whole number such as 1000, 1_000_000, 10M, 2.5B or 1e9");
  }

  /** Reads rows in a second: 50K, 50,000, 0.5 or 100/s. */
  public static BigDecimal parseRate(String text) {
    String number = text.strip().replaceFirst("(?i) ?/ ?s(ec(ond)?)?$", "");
    Literals.refusePointForThousands(number);
    return number.matches("\\d{0,20}\\.\\d{1,20}")
        ? new BigDecimal(number)
        : BigDecimal.valueOf(
            parse(
                number.matches("[1-9]\\d{0,2}(,\\d{3})+") ? number.replace(",", "") : number,
                Quantities::countUnit,
                "a number of rows in a second, such as 50K, 1000 or 0.5"));
  }

  /** Reads 4096, 500MB (powers of ten) or 2GiB (powers of two). */
  public static long parseBytes(String text) {
    return parse(text, Quantities::byteUnit, "a size such as 4096, 500MB or 2GiB");
  }

  /** A size with three or four digits, in powers of ten. */
  public static String formatBytes(double bytes) {
    if (bytes < 1000) {
      return (long) bytes + " B";
    }
    int unit = 0;
    for (bytes /= 1000; bytes >= 999.95 && unit < 5; bytes /= 1000) {
      unit++;
    }
    return String.format(Locale.ROOT, "%.1f %cB", bytes, "kMGTPE".charAt(unit));
  }

  /** A number with seven digits at most. */
  public static String rounded(double number) {
    return BigDecimal.valueOf(number)
        .round(MathContext.DECIMAL32)
        .stripTrailingZeros()
        .toPlainString();
  }

  public static String percent(double share) {
    return rounded(100 * share) + "%";
  }

  private static long parse(String text, Function<String, @Nullable Long> units, String expected) {
    Literals.refusePointForThousands(text);
    Matcher matcher = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
    Long unit = matcher.matches() ? units.apply(matcher.group(2)) : null;
    if (unit == null) {
      throw new BadRequestException("'" + text + "' is not " + expected);
    }
    BigDecimal value =
        new BigDecimal(matcher.group(1).replace("_", "")).multiply(BigDecimal.valueOf(unit));
    if (value.signum() < 0) {
      throw new BadRequestException("'" + text + "' is negative");
    }
    if (value.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new BadRequestException("'" + text + "' is more than the limit of 2^63 - 1");
    }
    // A fraction of a binary unit, such as 0.1GiB, is no whole number of bytes and need not be.
    if (value.stripTrailingZeros().scale() > 0 && !matcher.group(2).contains("i")) {
      throw new BadRequestException("'" + text + "' is not " + expected);
    }
    return value.longValue();
  }

  private static @Nullable Long countUnit(String suffix) {
    return switch (suffix) {
      case "" -> 1L;
      case "k" -> 1_000L;
      case "m" -> 1_000_000L;
      case "b", "g" -> 1_000_000_000L;
      case "t" -> 1_000_000_000_000L;
      default -> null;
    };
  }

  private static @Nullable Long byteUnit(String suffix) {
    if (!suffix.matches("([kmgtp]i?)?b?")) {
      return null;
    }
    int power = suffix.isEmpty() ? 0 : "bkmgtp".indexOf(suffix.charAt(0));
    return BigInteger.valueOf(suffix.contains("i") ? 1024 : 1000).pow(power).longValue();
  }
}
