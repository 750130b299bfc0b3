package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.batch.ListVector;
import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.format.text.CellWriter;
import dev.rowmill.format.text.LineEncoder;
import dev.rowmill.format.text.ListWriter;
import dev.rowmill.format.text.NumberWriter;
import dev.rowmill.format.text.TextWriter;
import dev.rowmill.generate.Batch;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;

/**
 * The text of Pig's DataGenerator: a line to a row, fields between separators, nothing for a null,
 * and no quoting. Bags and maps have control characters of their own, as PigMix's loader expects.
 *
 * @param separator one character
 */
public record PigText(String separator) implements Format {
  /** With Ctrl-A between fields. */
  public static final PigText DEFAULT = new PigText("\u0001");

  private static final char BETWEEN_BAG_ELEMENTS = '\u0002';
  private static final char BETWEEN_MAP_ENTRIES = '\u0003';
  private static final char AFTER_MAP_KEY = '\u0004';
  private static final String DIGITS = "0123456789";
  private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  public PigText {
    if (separator.codePointCount(0, separator.length()) != 1
        || !UTF_8.newEncoder().canEncode(separator)) {
      throw new BadRequestException(
          "the separator must be one character, but is '" + separator + "'");
    }
    if (separator.equals("\n") || separator.equals("\r")) {
      throw new BadRequestException("the separator cannot be a line break");
    }
  }

  @Override
  public void check(Table table) {
    for (Column column : table.columns()) {
      if (alphabet(column.values()).contains(separator)) {
        String shown =
            separator.charAt(0) < ' ' ? "\\u%04x".formatted((int) separator.charAt(0)) : separator;
        throw new BadRequestException(
            "the separator '"
                + shown
                + "' can occur in the values of column "
                + column.name()
                + ", and Pig text has no quoting; choose another");
      }
    }
  }

  @Override
  public BatchEncoder encoder(Batch batch) {
    return new LineEncoder(
        batch.vectors().stream().map(PigText::writer).toList(), separator, batch.capacity());
  }

  private static CellWriter writer(Vector vector) {
    if (vector instanceof NumberVector numbers) {
      return NumberWriter.of(numbers);
    }
    if (vector instanceof TextVector text) {
      return new TextWriter(text);
    }
    ListVector list = (ListVector) vector;
    return new ListWriter(
        list, writer(list.elements()), position -> prefix(list.shape(), position));
  }

  /** What stands before the element at a position of a bag or map. */
  private static String prefix(Values.Nested shape, int position) {
    String prefix =
        shape instanceof Values.LetteredMap
            ? "" + BETWEEN_MAP_ENTRIES + Values.LetteredMap.key(position) + AFTER_MAP_KEY
            : "" + BETWEEN_BAG_ELEMENTS + typeLetter(shape.element());
    return position == 0 ? prefix.substring(1) : prefix;
  }

  private static char typeLetter(Values values) {
    if (values instanceof Values.Nested) {
      return values instanceof Values.LetteredMap ? 'm' : 'b';
    }
    return switch (((Values.Scalar) values).type()) {
      case INT -> 'i';
      case LONG -> 'l';
      case FLOAT -> 'f';
      case DOUBLE -> 'd';
      case STRING -> 's';
    };
  }

  /** Every character that the text of these values can hold. */
  private static String alphabet(Values values) {
    if (values instanceof Values.Nested nested) {
      String own = nested instanceof Values.LetteredMap ? LETTERS : "";
      return own + prefix(nested, 1) + alphabet(nested.element());
    }
    if (values instanceof Values.Keyed keyed
        && keyed.domain() instanceof Domain.Integers integers) {
      return integers.min() < 0 ? "-" + DIGITS : DIGITS;
    }
    return typeLetter(values) == 's' ? LETTERS : "-." + DIGITS;
  }
}
