package dev.rowmill.report;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** HTML and SVG from patterns. Every argument is escaped, unless it is markup itself. */
record Markup(String text) {
  static Markup of(String pattern, Object... arguments) {
    return new Markup(
        String.format(
            Locale.ROOT,
            pattern,
            Stream.of(arguments)
                .map(argument ->
                    argument instanceof Markup markup
                        ? markup.text
                        : argument instanceof Number
                            ? argument
                            : StringEscapeUtils.escapeHtml4(TextTable.escape(argument.toString())))
                .toArray()));
  }

  static Markup join(Stream<Markup> pieces) {
    return new Markup(pieces.map(Markup::text).collect(Collectors.joining()));
  }

  /** A text, cut to that many characters. */
  static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }
}
