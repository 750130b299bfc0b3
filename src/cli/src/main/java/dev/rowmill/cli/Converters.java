package dev.rowmill.cli;

import dev.rowmill.format.PigText;
import dev.rowmill.mapping.MappingStrategy;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.RowRange;
import java.util.HexFormat;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags. */
final class Converters {
  private Converters() {}

  /** Has picocli put the flag's name before the reason for a refusal. */
  private interface Checked<T> extends ITypeConverter<T> {
    T parse(String text);

    @Override
    default T convert(String text) {
      try {
        return parse(text);
      } catch (BadRequestException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  static final class Count implements Checked<Long> {
    @Override
    public Long parse(String text) {
      return Quantities.parseCount(text);
    }
  }

  static final class Bytes implements Checked<Long> {
    @Override
    public Long parse(String text) {
      return Quantities.parseBytes(text);
    }
  }

  static final class Range implements Checked<RowRange> {
    @Override
    public RowRange parse(String text) {
      String[] ends = text.split(":", -1);
      if (ends.length != 2 || ends[0].isEmpty() || ends[1].isEmpty()) {
        throw new BadRequestException("expected FROM:TO, as in 1000:2000, but got '" + text + "'");
      }
      return new RowRange(Quantities.parseCount(ends[0]), Quantities.parseCount(ends[1]));
    }
  }

  static final class Separator implements Checked<PigText> {
    @Override
    public PigText parse(String text) {
      if (text.equals("\\t")) {
        return new PigText("\t");
      }
      if (text.matches("\\\\u\\p{XDigit}{4}")) {
        return new PigText(Character.toString(HexFormat.fromHexDigits(text.substring(2))));
      }
      if (text.contains("\uFFFD")) {
        throw new BadRequestException(
            "it is no character of this locale; write its code, as in \\u00a7");
      }
      if (text.codePointCount(0, text.length()) != 1) {
        throw new BadRequestException(
            "expected one character, \\t, or a code such as \\u0001, but got '" + text + "'");
      }
      return new PigText(text);
    }
  }

  static final class Mapping implements Checked<MappingStrategy> {
    @Override
    public MappingStrategy parse(String text) {
      for (MappingStrategy strategy : MappingStrategy.values()) {
        if (strategy.name().replace('_', '-').equalsIgnoreCase(text)) {
          return strategy;
        }
      }
      throw new BadRequestException(
          "expected auto, side-input or computed, but got '" + text + "'");
    }
  }
}
