package dev.rowmill.format;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.encode.RowEncoder;
import dev.rowmill.internal.generate.MadeUpTexts;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.mapping.ValueSearch;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.ListWriter;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * The text of Pig's DataGenerator, which has no quoting. Bags and maps have control characters of
 * their own, as PigMix's loader expects.
 */
public record PigText(String separator, String nullText) implements Delimited {
  /** With Ctrl-A between fields, and nothing for a null. */
  public static final PigText DEFAULT = new PigText("\u0001");

  private static final String BETWEEN_BAG_ELEMENTS = "\u0002";
  private static final String BETWEEN_MAP_ENTRIES = "\u0003";
  private static final String AFTER_MAP_KEY = "\u0004";

  public PigText {
    Delimited.check(separator, nullText);
  }

  public PigText(String separator) {
    this(separator, "");
  }

  @Override
  public String extension() {
    return "";
  }

  @Override
  public int fieldCount(String line) {
    return 1 + (line.length() - line.replace(separator, "").length()) / separator.length();
  }

  @Override
  public void check(TableGenerator table) {
    HeaderLine.check(table, separator);
    table
        .columns()
        .forEach(
            (name, vector) -> {
              try {
                check(vector, name, true);
                checkMadeUp(table, name, vector);
              } catch (BadRequestException e) {
                throw new BadRequestException(
                    e.getMessage() + "; Pig text has no quoting, but --format csv has");
              }
            });
  }

  /** Only an input's header is written, with the new names after it. */
  @Override
  public byte[] header(TableGenerator table) {
    return table.selection().table().input().filter(input -> !input.header().isEmpty()).isPresent()
        ? HeaderLine.of(table, separator, name -> name)
        : new byte[0];
  }

  @Override
  public RowEncoder encoder(TableGenerator table) {
    return new RowColumns(table, vector -> NullTextWriter.of(writer(vector), nullText))
        .joined(separator, "\n");
  }

  @Override
  public Map<String, byte[]> schemaFiles(TableGenerator table) {
    return PigSchema.of(table, nullText);
  }

  /** Text that Rowmill makes up has no list of values in which to look for the text of a null. */
  private void checkMadeUp(TableGenerator table, String column, Vector vector) {
    if (vector instanceof TextVector
        && !nullText.isEmpty()
        && writer(vector).wording().alphabet().mayEqual(nullText)
        && MadeUpTexts.mayHold(table, column, nullText)) {
      throw new BadRequestException(
          "a value of column "
              + column
              + " could look like a null; choose another text for nulls, such as --null '\\N'");
    }
  }

  private void check(Vector vector, String column, boolean isField) {
    if (vector instanceof StructVector) {
      throw new BadRequestException("column " + column + " holds a struct");
    }
    Wording wording = writer(vector).wording();
    if (wording.own().mayHoldAnyOf(separator)) {
      throw new BadRequestException(
          "the separator '" + separator + "' can occur in the values of column " + column);
    }
    if (vector instanceof ListVector list) {
      if (isField && list.isNullable() && nullText.isEmpty() && list.shape().size().min() == 0) {
        throw new BadRequestException(
            "an empty collection in column " + column + " would look like a null");
      }
      check(list.elements(), column, false);
      if (list.shape() instanceof Values.MapOf) {
        check(requireNonNull(list.keys()), column, false);
      }
      return;
    }
    String reserved =
        "\r\n" + (isField ? "" : BETWEEN_BAG_ELEMENTS + BETWEEN_MAP_ENTRIES + AFTER_MAP_KEY);
    String asNull = isField ? nullText : "";
    if (wording.own().mayHoldAnyOf(reserved)
        || (wording.own().mayEqual(asNull) && couldBe(asNull, (ScalarVector) vector))) {
      throw new BadRequestException(
          "a value of column "
              + column
              + (wording.own().mayHoldAnyOf(reserved)
                  ? " can hold a line break or one of Pig's delimiters"
                  : " could look like a null"));
    }
    boolean mayLookNull = wording.alphabet().mayEqual(asNull);
    if (mayLookNull || wording.alphabet().mayHoldAnyOf(separator + reserved)) {
      for (Wording.Source source : wording.sources()) {
        ValueSearch.check(
            source,
            value ->
                value.contains(separator)
                    ? "of column " + column + " holds the separator"
                    : Alphabet.of(value).mayHoldAnyOf(reserved)
                        ? "of column " + column + " holds a line break or one of Pig's delimiters"
                        : mayLookNull && value.equals(asNull)
                            ? "of column " + column + " would look like a null"
                            : null);
      }
    }
  }

  /**
   * Whether a text that has the right characters could also be a value. For strings, {@link
   * #checkMadeUp} tells.
   */
  private static boolean couldBe(String text, ScalarVector vector) {
    if (vector instanceof TextVector) {
      return text.isEmpty();
    }
    try {
      BigDecimal value = Literals.value(vector.type(), text);
      return !(vector instanceof NumberVector numbers)
          || (value.compareTo(BigDecimal.valueOf(numbers.min(), numbers.scale())) >= 0
              && value.compareTo(BigDecimal.valueOf(numbers.max(), numbers.scale())) <= 0);
    } catch (BadRequestException noValue) {
      return false;
    }
  }

  private static CellWriter writer(Vector vector) {
    if (!(vector instanceof ListVector list)) {
      if (vector instanceof ScalarVector scalars) {
        return CellWriter.plain(scalars);
      }
      throw new BadRequestException("a collection holds a struct");
    }
    CellWriter elements = NullTextWriter.of(writer(list.elements()), "");
    if (list.shape() instanceof Values.LetteredMap) {
      return new ListWriter(
          list,
          elements,
          at -> (at == 0 ? "" : BETWEEN_MAP_ENTRIES) + Values.LetteredMap.key(at) + AFTER_MAP_KEY);
    }
    Vector keys = list.keys();
    return keys == null
        ? new ListWriter(
            list,
            elements,
            at -> (at == 0 ? "" : BETWEEN_BAG_ELEMENTS) + typeLetter(list.elements()))
        : new ListWriter(
            list,
            new JoinedWriter(
                keys, List.of(writer(keys), new ConstantWriter(keys, AFTER_MAP_KEY), elements)),
            at -> at == 0 ? "" : BETWEEN_MAP_ENTRIES);
  }

  /** PigMix's loader reads a type that it does not know as a string. */
  private static char typeLetter(Vector elements) {
    if (elements instanceof ListVector list) {
      return list.shape() instanceof Values.ListOf ? 'b' : 'm';
    }
    return switch (((ScalarVector) elements).type().kind()) {
      case INT -> 'i';
      case LONG -> 'l';
      case FLOAT -> 'f';
      case DOUBLE -> 'd';
      default -> 's';
    };
  }
}
