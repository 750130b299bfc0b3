package dev.rowmill.internal.draft;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes a value on one line, as people write specs. A YAML library would quote and tag by its own
 * schema, and place no comments.
 */
final class FlowYaml {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i:null|true|false|yes|no|on|off|y|n)$)[A-Za-z_][\\w.-]*|\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+Z?)?|[\\d.]+%|\\d+(us|ms|s|m|h|d)");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

  /** A number with more zeros than this is written with an exponent. */
  private static final int MOST_ZEROS = 38;

  private FlowYaml() {}

  static String of(Object value) {
    if (value instanceof DraftColumn column) {
      return column.keys.entrySet().stream()
          .map(key -> of(key.getKey()) + ": " + of(key.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(FlowYaml::of).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof BigDecimal number) {
      return Math.abs(number.stripTrailingZeros().scale()) > MOST_ZEROS
          ? number.stripTrailingZeros().toString()
          : number.stripTrailingZeros().toPlainString();
    }
    if (!(value instanceof String text) || PLAIN.matcher(text).matches()) {
      return value.toString();
    }
    return '"'
        + UNPRINTABLE
            .matcher(text.replace("\\", "\\\\").replace("\"", "\\\""))
            .replaceAll(found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)))
        + '"';
  }

  /** A text that cannot end its comment. */
  static String comment(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }
}
