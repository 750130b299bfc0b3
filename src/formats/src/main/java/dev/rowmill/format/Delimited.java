package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.BadRequestException;

/** A line to a row, with a separator between its fields. */
public sealed interface Delimited extends Text permits PigText, Csv {
  /** One character. */
  String separator();

  /** What stands for a null. */
  String nullText();

  /**
   * How many fields a line of this format has.
   *
   * @hidden
   */
  int fieldCount(String line);

  /** For the other formats. */
  static void refuseInput(TableGenerator table) {
    if (table.selection().table().input().isPresent()) {
      throw new BadRequestException("columns can be appended only to delimited text");
    }
  }

  /**
   * Not API.
   *
   * @hidden
   */
  static void check(String separator, String nullText) {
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
  }
}
