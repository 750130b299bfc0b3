package dev.rowmill.internal.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.spec.BadRequestException;

/** The rules for the separator of delimited text, and for its text of a null. */
public final class Delimiters {
  private Delimiters() {}

  public static void check(String separator, String nullText, boolean isCsv) {
    if (separator.codePointCount(0, separator.length()) != 1
        || !UTF_8.newEncoder().canEncode(separator)) {
      throw new BadRequestException(
          "the separator must be one character, but is '" + separator + "'");
    }
    if (separator.equals("\n") || separator.equals("\r")) {
      throw new BadRequestException("the separator cannot be a line break");
    }
    if (nullText.contains(separator) || Alphabet.of(nullText).mayHoldAnyOf("\r\n")) {
      throw new BadRequestException("the text of a null cannot hold the separator or a line break");
    }
    if (isCsv && (separator + nullText).contains("\"")) {
      throw new BadRequestException(
          "in CSV, the separator and the text of a null cannot hold a quote");
    }
  }
}
