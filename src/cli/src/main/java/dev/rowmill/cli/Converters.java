package dev.rowmill.cli;

import dev.rowmill.internal.language.SpecKeys;
import dev.rowmill.internal.language.Views;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.literal.Times;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.View;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags. */
final class Converters {
  private Converters() {}

  /** Has picocli put the flag's name before the reason for a refusal. */
  interface Checked<T> extends ITypeConverter<T> {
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

  /** A table's name, or none, with the value after its equals sign. */
  static <T> Map.Entry<String, T> ofTable(String text, Function<String, T> reader) {
    int equals = text.lastIndexOf('=');
    return Map.entry(
        text.substring(0, Math.max(0, equals)), reader.apply(text.substring(equals + 1)));
  }

  static final class TableRows implements Checked<Map.Entry<String, Long>> {
    @Override
    public Map.Entry<String, Long> parse(String text) {
      return ofTable(text, Quantities::parseCount);
    }
  }

  static final class Batches implements Checked<View> {
    @Override
    public View parse(String text) {
      return Views.batches(text);
    }
  }

  static final class AsOf implements Checked<View> {
    @Override
    public View parse(String text) {
      return Views.asOf(text);
    }
  }

  static final class Factor implements Checked<BigDecimal> {
    @Override
    public BigDecimal parse(String text) {
      return Literals.number(text);
    }
  }

  static final class Bytes implements Checked<Long> {
    @Override
    public Long parse(String text) {
      return Quantities.parseBytes(text);
    }
  }

  static final class TableRate implements Checked<Map.Entry<String, BigDecimal>> {
    @Override
    public Map.Entry<String, BigDecimal> parse(String text) {
      return ofTable(text, Quantities::parseRate);
    }
  }

  static final class Time implements Checked<Instant> {
    @Override
    public Instant parse(String text) {
      return Times.instant(text);
    }
  }

  static final class Span implements Checked<Duration> {
    @Override
    public Duration parse(String text) {
      return Times.fixedDuration(text);
    }
  }

  static final class Separator implements Checked<String> {
    @Override
    public String parse(String text) {
      if (text.equals("\\t")) {
        return "\t";
      }
      if (text.matches("\\\\u\\p{XDigit}{4}")) {
        return Character.toString(HexFormat.fromHexDigits(text.substring(2)));
      }
      if (text.contains("\uFFFD")) {
        throw new BadRequestException(
            "it is no character of this locale; write its code, as in \\u00a7");
      }
      if (text.codePointCount(0, text.length()) != 1) {
        throw new BadRequestException(
            "expected one character, \\t, or a code such as \\u0001, but got '" + text + "'");
      }
      return text;
    }
  }

  /** A flag with a few values. It lists their words, for the help and the shell's completion. */
  abstract static class Choice<T> implements Checked<T>, Iterable<String> {
    private final List<T> choices;
    private final List<String> words;

    Choice(List<T> choices) {
      this.choices = choices;
      words = choices.stream().map(Converters::word).toList();
    }

    @Override
    public T parse(String text) {
      int index = words.indexOf(text.toLowerCase(Locale.ROOT));
      if (index < 0) {
        throw new BadRequestException(
            "expected "
                + (words.size() == 1
                    ? ""
                    : String.join(", ", words.subList(0, words.size() - 1)) + " or ")
                + words.get(words.size() - 1)
                + ", but got '"
                + text
                + "'");
      }
      return choices.get(index);
    }

    @Override
    public Iterator<String> iterator() {
      return words.iterator();
    }
  }

  static final class Mapping extends Choice<MappingStrategy> {
    Mapping() {
      super(List.of(MappingStrategy.values()));
    }
  }

  static final class FormatName extends Choice<String> {
    FormatName() {
      super(FormatType.NAMES);
    }
  }

  static final class Envelope extends Choice<String> {
    Envelope() {
      super(SpecKeys.ENVELOPES);
    }
  }

  static final class CodecName extends Choice<Codec> {
    CodecName() {
      super(List.of(Codec.values()));
    }
  }

  /** The words of --runner, for the shell's completion. */
  static final class Runners implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("DirectRunner", "FlinkRunner", "SparkRunner").iterator();
    }
  }

  /** As a flag spells it. */
  static String word(Object choice) {
    return choice.toString().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
