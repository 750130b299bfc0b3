package dev.rowmill.internal.delimited;

import static java.util.Objects.requireNonNull;

import dev.rowmill.format.PigText;
import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.Encoding;
import dev.rowmill.internal.encode.RecordEncoder;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.generate.RandomTextSearch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.ListWriter;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** The records of {@link PigText}. */
public record PigEncoding(String separator, String nullText) implements Encoding {

  private static final String BETWEEN_BAG_ELEMENTS = "\u0002";
  private static final String BETWEEN_MAP_ENTRIES = "\u0003";
  private static final String AFTER_MAP_KEY = "\u0004";

  public PigEncoding {
    Delimiters.check(separator, nullText, false);
  }

  @Override
  public void check(TableSlice table) {
    HeaderLine.check(table, separator);
    table
        .columns()
        .forEach((name, vector) -> {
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
  public byte[] header(TableSlice table) {
    return table.table().lines().stream().anyMatch(lines -> !lines.header().isEmpty())
        ? HeaderLine.of(table, separator, name -> name)
        : new byte[0];
  }

  @Override
  public RecordEncoder records(TableGenerator table) {
    return new RowColumns(table, this, vector -> NullTextWriter.of(writer(vector), nullText))
        .joined(separator, "\n");
  }

  @Override
  public Map<String, byte[]> schemaFiles(TableSlice table) {
    return PigSchema.of(table, nullText);
  }

  /** Text that Rowmill makes up has no list of values in which to look for the text of a null. */
  private void checkMadeUp(TableSlice table, String column, Vector vector) {
    if (vector instanceof TextVector
        && !nullText.isEmpty()
        && writer(vector).profile().alphabet().mayEqual(nullText)
        && RandomTextSearch.mayHold(table, column, nullText)) {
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
    TextProfile profile = writer(vector).profile();
    if (profile.own().mayHoldAnyOf(separator)) {
      throw new BadRequestException(
          "the separator '" + separator + "' can occur in the values of column " + column);
    }
    if (vector instanceof ListVector list) {
      if (isField && list.isNullable() && nullText.isEmpty() && list.size().min() == 0) {
        throw new BadRequestException(
            "an empty collection in column " + column + " would look like a null");
      }
      check(list.elements(), column, false);
      if (list.form() == ListVector.Form.MAP) {
        check(requireNonNull(list.keys()), column, false);
      }
      return;
    }
    String reserved =
        "\r\n" + (isField ? "" : BETWEEN_BAG_ELEMENTS + BETWEEN_MAP_ENTRIES + AFTER_MAP_KEY);
    String asNull = isField ? nullText : "";
    if (profile.own().mayHoldAnyOf(reserved)
        || (profile.own().mayEqual(asNull) && couldBe(asNull, (ScalarVector) vector))) {
      throw new BadRequestException(
          "a value of column "
              + column
              + (profile.own().mayHoldAnyOf(reserved)
                  ? " can hold a line break or one of Pig's delimiters"
                  : " could look like a null"));
    }
    boolean mayLookNull = profile.alphabet().mayEqual(asNull);
    if (mayLookNull || profile.alphabet().mayHoldAnyOf(separator + reserved)) {
      for (TextProfile.Source source : profile.sources()) {
        source.check(value ->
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
    if (vector.format() != null) {
      return true;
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
        return CellWriter.formatted(scalars);
      }
      throw new BadRequestException("a collection holds a struct");
    }
    CellWriter elements = NullTextWriter.of(writer(list.elements()), "");
    if (list.form() == ListVector.Form.LETTERED_MAP) {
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
      return list.form() == ListVector.Form.LIST ? 'b' : 'm';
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
