package dev.rowmill.spec;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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
      BadRequestException.checkShare("the share of orphans", orphans);
      BadRequestException.checkShare("the share of unused parents", unused);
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
   */
  record After(
      String column,
      BigDecimal min,
      BigDecimal max,
      BigDecimal step,
      boolean isDuration,
      Distribution distribution)
      implements Values {}

  /** An SQL expression over the row's columns. */
  record Expression(String sql) implements Values {}

  /** The row's place, from 1, among the rows of its parent. */
  record Position() implements Values {}

  /**
   * Row n of these files, one after the other, in row n. Its bytes are written as they are.
   *
   * @hidden
   */
  sealed interface Input extends Values {
    List<TextFile> files();

    RecordSyntax syntax();

    /**
     * The record that stands above each file's rows, with a character for each byte; or nothing.
     */
    String header();

    default long count() {
      return files().stream().mapToLong(TextFile::lines).sum();
    }

    @Override
    default long maxBytes() {
      return files().stream().mapToInt(TextFile::longestLine).reduce(1, Math::max);
    }
  }

  /**
   * An input in which each line is a row.
   *
   * @hidden
   */
  record InputLines(@Override List<TextFile> files) implements Input {
    public InputLines {
      files = List.copyOf(files);
    }

    @Override
    public RecordSyntax syntax() {
      return RecordSyntax.LINES;
    }

    @Override
    public String header() {
      return "";
    }
  }

  /**
   * An input of CSV, or with a header. The files' chunks leave the header out, and count records.
   *
   * @hidden
   */
  record InputRecords(
      @Override List<TextFile> files, @Override RecordSyntax syntax, @Override String header)
      implements Input {
    public InputRecords {
      files = List.copyOf(files);
    }
  }

  /** A collection, whose elements are independent of each other. */
  sealed interface Nested extends Values {
    /**
     * An element also needs its delimiters, or its offset.
     *
     * @hidden
     */
    int ELEMENT_OVERHEAD = Integer.BYTES;

    Bounds size();

    Column element();

    @Override
    default long maxBytes() {
      return maxBytes(size(), element().values().maxBytes());
    }

    private static long maxBytes(Bounds size, long elementBytes) {
      return Math.max(1, size.max()) * (elementBytes + ELEMENT_OVERHEAD);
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
      BadRequestException.checkRange("the greatest size of a lettered map", size.max(), 0, 26);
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
    BadRequestException.checkRange(
        "the bytes of the largest possible value", bytes, 1, Table.MAX_ROW_BYTES);
  }
}
