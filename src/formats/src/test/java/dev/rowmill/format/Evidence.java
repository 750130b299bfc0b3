package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;

/**
 * Questions to DuckDB about one table, whose rows are numbered in _row. Each statistical check
 * would fail on right data with a chance of 10^-8.
 */
record Evidence(Connection duckDb, String table) {
  private static final double FALSE_ALARM_RATE = 1e-8;

  Evidence of(String otherTable) {
    return new Evidence(duckDb, otherTable);
  }

  Evidence where(String condition) {
    return of("(FROM " + table + " WHERE " + condition + ")");
  }

  /** Each even row as a, beside the next one as b. */
  Evidence neighbours() {
    return of(table + " a JOIN " + table + " b ON b._row = a._row + 1 AND a._row % 2 = 0");
  }

  double number(String aggregate) {
    return ((Number) query("SELECT (" + aggregate + ")::DOUBLE FROM " + table).get(0).get(0))
        .doubleValue();
  }

  void holds(String aggregate) {
    assertThat(query("SELECT " + aggregate + " FROM " + table).get(0).get(0))
        .as(aggregate)
        .isEqualTo(true);
  }

  void all(String condition) {
    holds("count(*) FILTER ((" + condition + ") IS NOT TRUE) = 0");
  }

  void neverDecreases(String value) {
    of("(SELECT "
            + value
            + " AS v, lag("
            + value
            + ") OVER (ORDER BY _row) AS before FROM "
            + table
            + ")")
        .all("before IS NULL OR before <= v");
  }

  /** By a binomial test. */
  void hasShare(String condition, double share) {
    List<Object> counts =
        query("SELECT count(*) FILTER (" + condition + "), count(*) FROM " + table).get(0);
    assertBinomial(condition, (Long) counts.get(0), (Long) counts.get(1), share);
  }

  /** Within six standard errors. */
  void hasMean(String value, double mean, double stddev) {
    assertThat(number("avg(" + value + ")"))
        .as("the mean of " + value)
        .isCloseTo(mean, within(6 * stddev / Math.sqrt(number("count(*)"))));
  }

  /** The value is each of that many as often, by a chi-square test. */
  void isEven(String value, int values) {
    long[] counts = new long[values];
    List<List<Object>> seen = query("SELECT count(*) FROM " + table + " GROUP BY " + value);
    assertThat(seen).as(value).hasSizeLessThanOrEqualTo(values);
    Arrays.setAll(counts, i -> i < seen.size() ? (Long) seen.get(i).get(0) : 0);
    if (values > 1) {
      double[] even = new double[values];
      Arrays.fill(even, 1);
      assertThat(new ChiSquareTest().chiSquareTest(even, counts))
          .as("%s: %s", value, Arrays.toString(counts))
          .isGreaterThan(FALSE_ALARM_RATE);
    }
  }

  /**
   * For values of a few kinds each: a binomial test of each pair, and where all are common a
   * chi-square test.
   */
  void areIndependent(String one, String other) {
    List<List<Object>> cells =
        query(
            "SELECT dense_rank() OVER (ORDER BY x), dense_rank() OVER (ORDER BY y), count(*) FROM (SELECT %s AS x, %s AS y FROM %s) GROUP BY x, y"
                .formatted(one, other, table));
    int[] sizes =
        IntStream.range(0, 2)
            .map(side ->
                cells.stream().mapToInt(cell -> ((Long) cell.get(side)).intValue()).max().orElse(0))
            .toArray();
    long[][] counts = new long[sizes[0]][sizes[1]];
    cells.forEach(cell ->
        counts[((Long) cell.get(0)).intValue() - 1][((Long) cell.get(1)).intValue() - 1] =
            (Long) cell.get(2));
    long all = cells.stream().mapToLong(cell -> (Long) cell.get(2)).sum();
    double rarest = 1;
    for (long[] row : counts) {
      for (int column = 0; column < row.length; column++) {
        int y = column;
        double share =
            (double) LongStream.of(row).sum()
                / all
                * Stream.of(counts).mapToLong(each -> each[y]).sum()
                / all;
        assertBinomial(one + " beside " + other, row[column], all, share);
        rarest = Math.min(rarest, share);
      }
    }
    if (Math.min(sizes[0], sizes[1]) > 1 && rarest * all > 20) {
      assertThat(new ChiSquareTest().chiSquareTest(counts))
          .as(one + " beside " + other)
          .isGreaterThan(FALSE_ALARM_RATE);
    }
  }

  /** SQL for which of up to that many quantiles a value lies in. */
  UnaryOperator<String> quantileOf(String column, int quantiles) {
    return value ->
        IntStream.range(1, quantiles)
            .mapToObj(i ->
                "(%s > (SELECT quantile_disc(%s, %s) FROM %s))::INT"
                    .formatted(value, column, (double) i / quantiles, table))
            .collect(Collectors.joining(" + "));
  }

  private static void assertBinomial(String what, long seen, long all, double share) {
    BinomialDistribution expected =
        new BinomialDistribution(null, (int) all, Math.max(0, Math.min(1, share)));
    assertThat(
            Math.min(
                expected.cumulativeProbability((int) seen),
                1 - expected.cumulativeProbability((int) seen - 1)))
        .as("%s in %d of %d rows, for a share of %s", what, seen, all, share)
        .isGreaterThan(FALSE_ALARM_RATE / 2);
  }

  private List<List<Object>> query(String sql) {
    try {
      return Readers.query(duckDb, sql);
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }
}
