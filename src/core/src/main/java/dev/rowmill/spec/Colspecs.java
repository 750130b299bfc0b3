package dev.rowmill.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads the column descriptions of Apache Pig's DataGenerator, such as {@code s:20:1000:z:7}. */
public final class Colspecs {
  /** The name of the one table that colspecs describe. */
  public static final String TABLE = "data";

  private static final int MAX_SIZE = 1_000_000;
  private static final Bounds BAG_SIZE = new Bounds(5, 9);
  private static final Bounds MAP_SIZE = new Bounds(6, 25);
  private static final int MAX_BAG_DEPTH = 6;

  private Colspecs() {}

  /** A spec of one table, {@link #TABLE}, whose columns are named c1, c2 and so on. */
  public static Spec parse(long seed, long rows, List<String> colspecs) {
    List<Column> columns = new ArrayList<>();
    for (String colspec : colspecs) {
      int number = columns.size() + 1;
      try {
        columns.add(column("c" + number, colspec));
      } catch (BadRequestException e) {
        throw e.in("colspec " + number + " '" + colspec + "'");
      }
    }
    return Spec.of(seed, new Table(TABLE, rows, columns));
  }

  /** The column that one colspec describes. */
  public static Column column(String name, String colspec) {
    String[] fields = colspec.strip().toLowerCase(Locale.ROOT).split(":", 6);
    if (fields.length < 5) {
      throw new BadRequestException(
          "expected type:average_size:cardinality:distribution:percent_null, as in s:20:1000:z:7");
    }
    if (fields[4].contains(" ")) {
      throw new BadRequestException(
          "each colspec is an argument of its own; leave out the quotes around them");
    }
    if (fields.length > 5) {
      throw new BadRequestException(
          "expected five fields; a mapping file as the sixth is not supported");
    }
    String type = fields[0];
    int bags = 0;
    while (type.startsWith("b", bags)) {
      bags++;
    }
    BadRequestException.checkRange("the depth of bags in bags", bags, 0, MAX_BAG_DEPTH);
    Values values =
        values(
            type,
            bags,
            count("average size", fields[1]),
            count("cardinality", fields[2]),
            distribution(fields[3]));
    for (int i = 0; i < bags; i++) {
      values = new Values.ListOf(BAG_SIZE, values);
    }
    return new Column(name, values, nullRate(fields[4]));
  }

  private static Values values(
      String type, int letterAt, long size, long cardinality, Distribution distribution) {
    Function<Domain, Values> keyed = domain -> new Values.Keyed(domain, distribution);
    return switch (letter(type, letterAt)) {
      case 'i' -> keyed.apply(new Domain.Integers(ScalarType.INT, 0, cardinality));
      case 'l' -> keyed.apply(new Domain.Integers(ScalarType.LONG, 0, cardinality));
      case 'f' -> keyed.apply(new Domain.Reals(ScalarType.FLOAT, cardinality));
      case 'd' -> keyed.apply(new Domain.Reals(ScalarType.DOUBLE, cardinality));
      case 's' -> keyed.apply(new Domain.Letters(lengths(size), cardinality));
      case 'm' -> new Values.LetteredMap(MAP_SIZE, new Values.FreshLetters(lengths(size)));
      default ->
          throw new BadRequestException(
              "the type must be i, l, f, d, s, m, or b and one of those for a bag (as in bs), but is '"
                  + type
                  + "'");
    };
  }

  private static Bounds lengths(long size) {
    BadRequestException.checkRange("the average size", size, 1, MAX_SIZE);
    int spread = (int) Math.max(1, size * 3 / 10);
    return new Bounds(Math.max(1, (int) size - spread), (int) size + spread - 1);
  }

  private static Distribution distribution(String field) {
    return switch (letter(field, 0)) {
      case 'u' -> new Distribution.Uniform();
      case 'z' -> new Distribution.Zipf(1);
      default ->
          throw new BadRequestException(
              "the distribution must be u (uniform) or z (Zipf), but is '" + field + "'");
    };
  }

  private static double nullRate(String field) {
    if (field.matches("\\d{1,20}(\\.\\d{1,20})?%?")) {
      double percent = Double.parseDouble(field.replace("%", ""));
      if (percent <= 100) {
        return percent / 100;
      }
    }
    throw new BadRequestException(
        "the percentage of nulls must be from 0 to 100, but is '" + field + "'");
  }

  private static long count(String name, String field) {
    try {
      return Quantities.parseCount(field);
    } catch (BadRequestException e) {
      throw new BadRequestException("the " + name + " " + e.getMessage());
    }
  }

  private static char letter(String field, int index) {
    return index < field.length() ? field.charAt(index) : ' ';
  }
}
