package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the column descriptions of Apache Pig's DataGenerator, such as {@code s:20:1000:z:7}. */
public final class ColspecReader {

  private static final int MAX_SIZE = 1_000_000;
  private static final Bounds BAG_SIZE = new Bounds(5, 9);
  private static final Bounds MAP_SIZE = new Bounds(6, 25);
  private static final int MAX_BAG_DEPTH = 6;

  private ColspecReader() {}

  /**
   * Columns that are numbered from {@code first}. {@code locate} says where a mapping file's path
   * leads, and {@code check} may refuse the file.
   */
  public static List<Column> columns(
      List<String> colspecs,
      int first,
      Function<String, Location> locate,
      Consumer<Values.MappingFile> check) {
    List<Column> columns = new ArrayList<>();
    for (String colspec : colspecs) {
      int number = columns.size() + 1;
      try {
        columns.add(column("c" + (first + columns.size()), colspec, locate, check));
      } catch (BadRequestException e) {
        throw Checks.in(e, "colspec " + number + " '" + colspec + "'");
      }
    }
    return columns;
  }

  public static Column column(
      String name,
      String colspec,
      Function<String, Location> locate,
      Consumer<Values.MappingFile> check) {
    String[] fields = colspec.strip().split(":", 6);
    if (fields.length < 5) {
      throw new BadRequestException(
          "expected type:average_size:cardinality:distribution:percent_null[:mapping_file], as in s:20:1000:z:7");
    }
    if (fields[4].contains(" ")) {
      throw new BadRequestException(
          "each colspec is an argument of its own; leave out the quotes around them");
    }
    String type = fields[0].toLowerCase(Locale.ROOT);
    int bags = 0;
    while (type.startsWith("b", bags)) {
      bags++;
    }
    Checks.range("the depth of bags in bags", bags, 0, MAX_BAG_DEPTH);
    if (!isStartOf(type.substring(bags), "integer", "long", "float", "double", "string", "map")) {
      throw new BadRequestException(
          "the type must be i, l, f, d, s or m (int, long, float, double, string, map), or b and one of those for a bag (as in bs), but is '"
              + type
              + "'; a spec has more types");
    }
    long size = count("average size", fields[1]);
    long cardinality = count("cardinality", fields[2]);
    Distribution distribution = distribution(fields[3].toLowerCase(Locale.ROOT));
    double nullRate = nullRate(fields[4]);
    Values values;
    if (type.charAt(bags) == 'm') {
      if (fields.length > 5) {
        throw new BadRequestException("a map has fresh values, and takes no mapping file");
      }
      values =
          new Values.LetteredMap(
              MAP_SIZE, Column.elements(new Values.Fresh(ScalarType.STRING, lengths(size))));
    } else if (fields.length > 5) {
      Values.MappingFile file =
          new Values.MappingFile(
              scalarType(type.charAt(bags)),
              locate.apply(fields[5]).text(),
              cardinality,
              distribution);
      check.accept(file);
      values = file;
    } else {
      values =
          new Values.Keyed(domain(scalarType(type.charAt(bags)), size, cardinality), distribution);
    }
    for (int i = 0; i < bags; i++) {
      values = new Values.ListOf(BAG_SIZE, Column.elements(values));
    }
    return new Column(name, values, nullRate);
  }

  private static ScalarType scalarType(char letter) {
    return switch (letter) {
      case 'i' -> ScalarType.INT;
      case 'l' -> ScalarType.LONG;
      case 'f' -> ScalarType.FLOAT;
      case 'd' -> ScalarType.DOUBLE;
      default -> ScalarType.STRING;
    };
  }

  private static Domain domain(ScalarType type, long size, long cardinality) {
    if (type.kind().isInteger()) {
      return Domain.Range.integers(type, 0, cardinality);
    }
    return type.kind().isReal()
        ? new Domain.Reals(type, cardinality)
        : Domain.Strings.letters(lengths(size), cardinality);
  }

  private static Bounds lengths(long size) {
    Checks.range("the average size", size, 1, MAX_SIZE);
    int spread = (int) Math.max(1, size * 3 / 10);
    return new Bounds(Math.max(1, (int) size - spread), (int) size + spread - 1);
  }

  private static Distribution distribution(String field) {
    if (!isStartOf(field, "uniform", "zipfian")) {
      throw new BadRequestException(
          "the distribution must be u (uniform) or z (Zipf), but is '" + field + "'");
    }
    return field.startsWith("u") ? new Distribution.Uniform() : new Distribution.Zipf(1);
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

  private static boolean isStartOf(String word, String... names) {
    return !word.isEmpty() && Stream.of(names).anyMatch(name -> name.startsWith(word));
  }
}
