package dev.rowmill.format;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Numbers and times over default, tiny and extreme ranges, under every way of choosing but curves.
 */
final class RangePromises {
  private static final String INTEGER = "@::HUGEINT";
  private static final String DECIMAL = "replace(@::VARCHAR, '.', '')::HUGEINT";
  private static final String DAYS = "(@ - DATE '1970-01-01')::HUGEINT";
  private static final String MICROS = "epoch_us(@)::HUGEINT";

  /** {@code units} is SQL for the column @ as a whole number, in which the others are given too. */
  private record Grid(
      String keys, String units, BigInteger first, BigInteger step, BigInteger points) {
    Grid(String keys, String units, String first, String step, String last) {
      this(
          keys,
          units,
          whole(first),
          whole(step),
          whole(last).subtract(whole(first)).divide(whole(step)).add(BigInteger.ONE));
    }

    /** Which point a value is, from 0. */
    String index(String column) {
      return "((%s - (%s)::HUGEINT) // %s)".formatted(units.replace("@", column), first, step);
    }

    /** SQL's doubles cannot count the single steps of the most extreme ones. */
    boolean isFinerThanItsUnits() {
      return keys.matches(".*e(308|-300)");
    }

    boolean isSized() {
      return keys.contains("max") || keys.contains("cardinality");
    }

    boolean hasAtMost(long count) {
      return points.compareTo(BigInteger.valueOf(count)) <= 0;
    }
  }

  private static final List<Grid> GRIDS =
      List.of(
          new Grid("type: int", INTEGER, "0", "1", "2147483647"),
          new Grid(
              "type: int, min: -2147483648, max: 2147483647",
              INTEGER,
              "-2147483648",
              "1",
              "2147483647"),
          new Grid("type: int, min: 7, max: 7", INTEGER, "7", "1", "7"),
          new Grid(
              "type: int, min: 2147483645, max: 2147483647",
              INTEGER,
              "2147483645",
              "1",
              "2147483647"),
          new Grid("type: int, min: -50, step: 5, cardinality: 21", INTEGER, "-50", "5", "50"),
          new Grid("type: int, max: 1000, cardinality: 11", INTEGER, "0", "100", "1000"),
          new Grid("type: long", INTEGER, "0", "1", "4611686018427387903"),
          new Grid(
              "type: long, min: 0, max: 9223372036854775807",
              INTEGER,
              "0",
              "1",
              "9223372036854775807"),
          new Grid(
              "type: long, min: 1, max: 9223372036854775807",
              INTEGER,
              "1",
              "1",
              "9223372036854775807"),
          new Grid(
              "type: long, min: -9223372036854775808, max: 9223372036854775807",
              INTEGER,
              "-9223372036854775808",
              "1",
              "9223372036854775807"),
          new Grid("type: long, min: -9e18, max: 9e18", INTEGER, "-9e18", "1", "9e18"),
          new Grid("type: decimal", DECIMAL, "0", "1", "999999999999999999"),
          new Grid("type: decimal, precision: 38, scale: 10", DECIMAL, "0", "1", "9".repeat(38)),
          new Grid(
              "type: decimal, precision: 20, scale: 0, max: 18446744073709551615",
              DECIMAL,
              "0",
              "1",
              "18446744073709551615"),
          new Grid(
              "type: decimal, precision: 3, scale: 3, min: -0.002, max: 0.002",
              DECIMAL,
              "-2",
              "1",
              "2"),
          new Grid(
              "type: decimal, precision: 30, min: -1e25, max: 1e25, step: 0.25",
              DECIMAL,
              "-1e27",
              "25",
              "1e27"),
          new Grid("type: double", "round(@ * 1e9)::HUGEINT", "0", "1", "1e15"),
          new Grid(
              "type: double, min: -1, max: 1, step: 0.125", "(@ * 8)::HUGEINT", "-8", "1", "8"),
          new Grid(
              "type: double, min: -1.7e308, max: 1.7e308",
              "round(@ / 1e294)::HUGEINT",
              "-1.7e14",
              "1",
              "1.7e14"),
          new Grid(
              "type: double, min: 0, max: 1e-300",
              "round(@ * 1e300 * 1e14)::HUGEINT",
              "0",
              "1",
              "1e14"),
          new Grid("type: float", "round(@::DOUBLE * 10)::HUGEINT", "0", "1", "1e7"),
          new Grid(
              "type: float, min: 1, max: 2", "round(@::DOUBLE * 1e6)::HUGEINT", "1e6", "1", "2e6"),
          new Grid("type: date", DAYS, "10957", "1", "21914"),
          new Grid("type: date, min: 0001-01-01, max: 9999-12-31", DAYS, "-719162", "1", "2932896"),
          new Grid("type: date, min: 1969-12-25, max: 1970-01-08, step: 1w", DAYS, "-7", "7", "7"),
          new Grid("type: timestamp", MICROS, "946684800e6", "1e6", "1893455999e6"),
          new Grid(
              "type: timestamp, min: 0001-01-01, max: 9999-12-31, step: 1us",
              MICROS,
              "-62135596800e6",
              "1",
              "253402214400e6"),
          new Grid(
              "type: timestamp, min: 1969-12-31T23:59:59.998Z, max: 1970-01-01T00:00:00.002Z",
              MICROS,
              "-2000",
              "1000",
              "2000"));

  private RangePromises() {}

  static Promise any(Random random, int rows) {
    Grid grid =
        random.nextInt(4) > 0
            ? Promise.oneOf(random, GRIDS)
            : between(
                random.nextInt(),
                Promise.oneOf(random, List.of(2, 30, 999, rows, 4 * rows + 3, 1 << 18)));
    List<Promise> ways =
        new ArrayList<>(List.of(uniform(grid, ""), uniform(grid, ", sorted: true")));
    if (!grid.hasAtMost(rows - 1)) {
      ways.add(uniform(grid, ", unique: true"));
      if (!grid.isFinerThanItsUnits()) {
        ways.add(
            promise(
                grid,
                ", sequence: true",
                Promise.Order.OTHER,
                (table, column) -> table.all(grid.index(column) + " = _row")));
      }
    }
    if (grid.isSized() && !grid.hasAtMost(1)) {
      ways.add(
          grid.isFinerThanItsUnits()
              ? uniform(grid, "")
              : zipf(
                  grid,
                  Promise.oneOf(random, List.of(0.3, 1.0, 2.5)),
                  Promise.oneOf(random, List.of("", ", sorted: true"))));
      ways.add(
          hotspot(
              grid, 1 + random.nextInt(99), Promise.oneOf(random, List.of("", ", sorted: true"))));
      ways.add(shuffled(grid));
    }
    if (grid.isSized() && grid.hasAtMost(rows / 2)) {
      ways.add(
          promise(
              grid,
              ", cover: true, distribution: {type: zipf, exponent: 3}",
              Promise.Order.OTHER,
              (table, column) -> table.holds("count(DISTINCT " + column + ") = " + grid.points())));
    }
    if (grid.hasAtMost(30)) {
      ways.add(weighted(grid, random.ints(grid.points().intValue() - 1, 0, 5).toArray()));
    }
    return Promise.oneOf(random, ways);
  }

  private static Grid between(long min, int points) {
    return new Grid(
        "type: long, min: " + min + ", max: " + (min + points - 1),
        INTEGER,
        "" + min,
        "1",
        "" + (min + points - 1));
  }

  private static Promise uniform(Grid grid, String how) {
    return promise(
        grid,
        how,
        order(how),
        (table, column) -> {
          String index = grid.index(column);
          for (int percent : new int[] {1, 25, 50, 90}) {
            BigInteger below =
                grid.points().multiply(BigInteger.valueOf(percent)).divide(BigInteger.valueOf(100));
            table.hasShare(
                index + " < " + below, below.doubleValue() / grid.points().doubleValue());
          }
          if (!grid.hasAtMost(10_000)) {
            table.isEven(index + " % 16", 16);
            table.isEven(index + " % 30", 30);
            table.isEven(index + " // 16 % 16", 16);
          }
          if (how.contains("unique")) {
            table.holds("count(DISTINCT %s) = count(*)".formatted(column));
          }
          if (!how.contains("sorted") && !grid.hasAtMost(10_000)) {
            table
                .neighbours()
                .areIndependent(
                    grid.index("a." + column) + " % 8", grid.index("b." + column) + " % 8");
            table.areIndependent("_row % 8", index + " % 8");
          }
        });
  }

  private static Promise zipf(Grid grid, double exponent, String how) {
    // A range with more points than a long can count has 2^62 of them.
    double keys = grid.points().bitLength() < Long.SIZE ? grid.points().doubleValue() : 0x1p62;
    return promise(
        grid,
        ", distribution: {type: zipf, exponent: " + exponent + "}" + how,
        order(how),
        (table, column) -> {
          for (double ranks : new double[] {1, 2, 10, Math.floor(keys / 7)}) {
            // Only the first key, and shares of the whole, can be told where points are left out.
            boolean isTold = ranks == 1 || ranks > 1e6 || keys == grid.points().doubleValue();
            if (isTold && ranks >= 1 && ranks <= keys) {
              table.hasShare(
                  grid.index(column)
                      + " < "
                      + (ranks > 1e6
                          ? grid.points().divide(BigInteger.valueOf(7))
                          : (Object) (long) ranks),
                  harmonic(ranks, exponent) / harmonic(keys, exponent));
            }
          }
        });
  }

  private static Promise hotspot(Grid grid, int percent, String how) {
    return promise(
        grid,
        ", distribution: {type: hotspot, keys: 1, share: " + percent + "%}" + how,
        order(how),
        (table, column) -> table.hasShare(grid.index(column) + " = 0", percent / 100.0));
  }

  private static Promise shuffled(Grid grid) {
    return promise(
        grid,
        ", distribution: {type: hotspot, keys: 1, share: 70%}, shuffle: true",
        Promise.Order.RANDOM,
        (table, column) -> {
          table.hasShare(
              "%s = (SELECT mode(%s) FROM %s)".formatted(column, column, table.table()), 0.7);
          if (!grid.hasAtMost(Integer.MAX_VALUE)) {
            table.holds("mode(" + grid.index(column) + ") > 0");
          }
        });
  }

  private static Promise weighted(Grid grid, int[] others) {
    int[] weights = IntStream.concat(IntStream.of(others), IntStream.of(3)).toArray();
    return promise(
        grid,
        ", weights: " + Arrays.toString(weights),
        Promise.Order.RANDOM,
        (table, column) ->
            IntStream.range(0, weights.length)
                .forEach(i ->
                    table.hasShare(
                        grid.index(column) + " = " + i,
                        (double) weights[i] / IntStream.of(weights).sum())));
  }

  /**
   * With what holds for any way: every value is a point of the grid, and sorted ones are in order.
   */
  private static Promise promise(
      Grid grid, String how, Promise.Order order, BiConsumer<Evidence, String> check) {
    return new Promise(
        grid.keys() + how,
        order,
        (table, column) -> {
          if (!how.contains("sequence")) {
            table.all("%s BETWEEN 0 AND %s - 1".formatted(grid.index(column), grid.points()));
          }
          table.all(
              "(%s - (%s)::HUGEINT) %% %s = 0"
                  .formatted(grid.units().replace("@", column), grid.first(), grid.step()));
          if (how.contains("sorted")) {
            table.neverDecreases(column);
          }
          check.accept(table, column);
        });
  }

  private static Promise.Order order(String how) {
    return how.contains("sorted") ? Promise.Order.OTHER : Promise.Order.RANDOM;
  }

  /** The sum of 1/k^exponent up to n: term by term, and beyond 10,000 as an integral. */
  static double harmonic(double n, double exponent) {
    double exact = Math.min(n, 10_000);
    double sum =
        IntStream.rangeClosed(1, (int) exact).mapToDouble(k -> Math.pow(k, -exponent)).sum();
    return sum
        + (exponent == 1
            ? Math.log((n + 0.5) / (exact + 0.5))
            : (Math.pow(n + 0.5, 1 - exponent) - Math.pow(exact + 0.5, 1 - exponent))
                / (1 - exponent));
  }

  private static BigInteger whole(String number) {
    return new BigDecimal(number).toBigIntegerExact();
  }
}
