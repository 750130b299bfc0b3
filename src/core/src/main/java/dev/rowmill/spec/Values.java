package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a column holds where it is not null. */
public sealed interface Values extends Serializable {
  /** The most bytes that one value can take before encoding, as far as it tells by itself. */
  default long maxBytes() {
    return Long.BYTES;
  }

  /** A distribution picks a key for each row. */
  sealed interface Chosen extends Values {
    Distribution distribution();
  }

  /** The domain turns the key into a value. */
  record Keyed(Domain domain, Distribution distribution) implements Chosen {
    @Override
    public long maxBytes() {
      return domain.maxBytes();
    }
  }

  /**
   * A parent's column, in the row that the key names.
   *
   * @param orphans the share of the rows, nulls aside, whose value no parent has
   * @param unused the share of the parents that no row names
   */
  record Reference(
      String table, String column, Distribution distribution, double orphans, double unused)
      implements Chosen {
    public Reference {
      Checks.share("the share of orphans", orphans);
      Checks.share("the share of unused parents", unused);
    }
  }

  /**
   * The values of a file, in its order.
   *
   * @param location an absolute path or a URI
   * @param field the name of a field of CSV; or null, for a value on each line
   * @param isEmptyNull whether an empty field is a null also among strings, as it is for any other
   *     type
   */
  record File(
      ScalarType type,
      String location,
      @Nullable String field,
      Distribution distribution,
      boolean isEmptyNull)
      implements Chosen {
    public File(
        ScalarType type, String location, @Nullable String field, Distribution distribution) {
      this(type, location, field, distribution, false);
    }
  }

  /** The values of a mapping file, which has a line of key, tab and value for each key. */
  record MappingFile(ScalarType type, String location, long cardinality, Distribution distribution)
      implements Chosen {
    public MappingFile {
      Checks.range("the cardinality", cardinality, 1, Long.MAX_VALUE);
    }
  }

  /**
   * Line n of these files, one after the other, in row n. Delimited text has its bytes as they are.
   *
   * @param separator of the lines' own fields, or empty
   * @param isCsv whether a quoted field can span lines, and a blank line is no row
   */
  record Lines(List<String> locations, String separator, boolean isCsv, boolean hasHeader)
      implements Values {
    public Lines {
      locations = List.copyOf(locations);
      if (separator.isEmpty() && (isCsv || hasHeader)) {
        throw new BadRequestException("lines of CSV, or below a header, need a separator");
      }
    }
  }

  /** New random letters or bytes in every cell. */
  record Fresh(ScalarType type, Bounds length) implements Values {
    public Fresh {
      Domain.Strings.checkLength(type, length);
    }

    @Override
    public long maxBytes() {
      return length.max();
    }
  }

  /**
   * Words with a blank between them. The chance of the word at place k of the vocabulary is
   * proportional to 1 / k.
   *
   * @param location of a file of words; or null, for English ones
   * @param field as of a {@link File}
   */
  record Prose(Bounds words, @Nullable String location, @Nullable String field) implements Values {
    public static final int MOST_WORDS = 100_000;

    public Prose {
      Checks.range("the most words", words.max(), 1, MOST_WORDS);
    }
  }

  /**
   * One fact about the row's person, which agrees with the others.
   *
   * @param who tells several persons of a row apart; empty for the first
   * @param locale or null, for the one that another column gives this person, and else English
   */
  record Person(Part part, String who, @Nullable String locale) implements Values {
    /** What a column can tell of a person. */
    public enum Part {
      FIRST_NAME,
      LAST_NAME,
      FULL_NAME,
      SEX,
      EMAIL,
      USERNAME;

      public boolean neverRepeats() {
        return this == EMAIL || this == USERNAME;
      }

      /** As a spec spells it. */
      public String word() {
        return name().toLowerCase(Locale.ROOT);
      }
    }
  }

  /**
   * Text in which each name in braces stands for that column's value; null if one of them is. Two
   * braces stand for one.
   */
  record Template(String text) implements Values {
    private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{([^{}]+)}|[{}]");

    public Template {
      pieces(text);
    }

    /** The texts before, between and after the columns. */
    public List<String> literals() {
      return everyOther(pieces(text), 0);
    }

    public List<String> columns() {
      return everyOther(pieces(text), 1);
    }

    private static List<String> everyOther(List<String> pieces, int first) {
      return IntStream.iterate(first, i -> i < pieces.size(), i -> i + 2)
          .mapToObj(pieces::get)
          .toList();
    }

    private static List<String> pieces(String text) {
      List<String> pieces = new ArrayList<>();
      StringBuilder literal = new StringBuilder();
      Matcher braces = BRACES.matcher(text);
      while (braces.find()) {
        if (braces.group().length() == 1) {
          throw new BadRequestException(
              "the brace at character "
                  + braces.end()
                  + " has no partner or no name; write two for one");
        }
        braces.appendReplacement(
            literal, braces.group(1) == null ? braces.group().substring(1) : "");
        if (braces.group(1) != null) {
          pieces.add(literal.toString());
          pieces.add(braces.group(1));
          literal.setLength(0);
        }
      }
      pieces.add(braces.appendTail(literal).toString());
      return pieces;
    }
  }

  /**
   * Another column's number, date or timestamp plus an offset; null if that is.
   *
   * @param step between offsets, or 0 for the column's finest
   * @param isDuration whether the offsets are seconds, and not in the column's own unit
   * @param months that min, max and step have beside their seconds
   */
  record After(
      String column,
      BigDecimal min,
      BigDecimal max,
      BigDecimal step,
      boolean isDuration,
      Distribution distribution,
      InMonths months)
      implements Values {
    /** The months of the least offset, of the greatest, and between offsets. */
    public record InMonths(int min, int max, int step) implements Serializable {
      public static final InMonths NONE = new InMonths(0, 0, 0);
    }

    public After {
      if (months.min() * (long) min.signum() < 0 || months.max() * (long) max.signum() < 0) {
        throw new BadRequestException("the months and the rest of an offset must have one sign");
      }
      if (months.step() != 0
          && (months.step() < 0
              || Stream.of(min, max, step).anyMatch(rest -> rest.signum() != 0))) {
        throw new BadRequestException(
            "with a step in months, which must be above 0, min and max are whole months too");
      }
    }

    public After(
        String column,
        BigDecimal min,
        BigDecimal max,
        BigDecimal step,
        boolean isDuration,
        Distribution distribution) {
      this(column, min, max, step, isDuration, distribution, InMonths.NONE);
    }
  }

  /** An SQL expression over the row's columns. */
  record Expression(String sql) implements Values {}

  /** The row's place, from 1, among the rows of its parent. */
  record Position() implements Values {}

  /**
   * The row's event time, from its table's rate and the spec's start.
   *
   * @param lateShare of the rows, whose time is earlier by up to {@code lateMax}
   */
  record Clock(double lateShare, Duration lateMax) implements Values {
    public static final Clock ON_TIME = new Clock(0, Duration.ZERO);

    public Clock {
      Checks.share("the share of late rows", lateShare);
      if (lateShare > 0 && lateMax.compareTo(Duration.ZERO) <= 0) {
        throw new BadRequestException("late rows need a max above 0");
      }
    }
  }

  /**
   * The column of the first case that applies; null if none does.
   *
   * @param type to which each is cast; or null, for the one that they have in common
   */
  record Cases(List<Case> cases, @Nullable ScalarType type) implements Values {
    public static final int MOST = 1000;

    /**
     * A case with neither a condition nor a share always applies.
     *
     * @param when an SQL condition
     * @param share of the rows that reach it, or the first of the shares right before it
     * @param then null for nulls
     */
    public record Case(@Nullable String when, @Nullable Double share, @Nullable Column then)
        implements Serializable {
      public Case {
        if (share != null) {
          Checks.share("the share of a case", share);
        }
        if (share != null && when != null) {
          throw new BadRequestException("a case has a condition or a share, but not both");
        }
      }
    }

    public Cases {
      cases = List.copyOf(cases);
      Checks.range("the number of cases", cases.size(), 1, MOST);
    }

    /**
     * The name that a spec file gives the column of a case, and from which its random values
     * derive.
     */
    public static String nameOf(int index) {
      return "case" + (index + 1);
    }

    Stream<Column> columns() {
      return cases.stream().flatMap(one -> Stream.ofNullable(one.then()));
    }

    @Override
    public long maxBytes() {
      return columns().mapToLong(column -> column.values().maxBytes()).max().orElse(Long.BYTES);
    }
  }

  /**
   * Numbers, dates or timestamps from a distribution that is cut to each row's own bounds.
   *
   * @param step between values, from the row's minimum; 0 for the type's finest
   * @param stepMonths the months between values, in place of {@code step}; or 0
   * @param distribution its name in a spec
   * @param parameters min, max and those of the distribution, by their names in a spec
   * @param calendar the distribution, if it is one
   */
  record Conditional(
      ScalarType type,
      BigDecimal step,
      int stepMonths,
      String distribution,
      Map<String, Parameter> parameters,
      Distribution.@Nullable Calendar calendar)
      implements Values {
    public Conditional {
      parameters = Map.copyOf(parameters);
    }
  }

  /**
   * A random walk with normal steps, along one parent's rows or else the table's.
   *
   * @param step to whose multiples values are rounded; 0 for the type's finest
   * @param parameters start, stddev, drift, and the min and max at which it turns back
   */
  record Walk(ScalarType type, BigDecimal step, Map<String, Parameter> parameters)
      implements Values {
    public Walk {
      parameters = Map.copyOf(parameters);
    }
  }

  /** A collection, whose elements are independent of each other. */
  sealed interface Nested extends Values {

    Bounds size();

    Column element();

    @Override
    default long maxBytes() {
      return maxBytes(size(), element().values().maxBytes());
    }

    private static long maxBytes(Bounds size, long elementBytes) {
      // An element also needs its delimiters, or its offset.
      return Math.max(1, size.max()) * (elementBytes + Integer.BYTES);
    }
  }

  /** A list; a bag, to Pig. */
  record ListOf(Bounds size, Column element) implements Nested {
    public ListOf {
      checkBytes(Nested.maxBytes(size, element.values().maxBytes()));
    }
  }

  /** A map whose keys are "a", "b", "c" and so on, in that order. */
  record LetteredMap(Bounds size, Column element) implements Nested {
    public LetteredMap {
      Checks.range("the greatest size of a lettered map", size.max(), 0, 26);
      checkBytes(Nested.maxBytes(size, element.values().maxBytes()));
    }

    public static char key(int position) {
      return (char) ('a' + position);
    }
  }

  /** A map, in which no key stands twice. */
  record MapOf(Bounds size, Column key, Column element) implements Nested {
    public MapOf {
      checkBytes(Nested.maxBytes(size, key.values().maxBytes() + element.values().maxBytes()));
    }

    @Override
    public long maxBytes() {
      return Nested.maxBytes(size, key.values().maxBytes() + element.values().maxBytes());
    }
  }

  record Struct(List<Column> fields) implements Values {
    public Struct {
      fields = Column.checkAll(fields);
    }

    @Override
    public long maxBytes() {
      return Column.maxBytes(fields);
    }
  }

  private static void checkBytes(long bytes) {
    Checks.range("the bytes of the largest possible value", bytes, 1, Table.MAX_ROW_BYTES);
  }
}
