package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import dev.rowmill.Generated;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Parameters from the row, series and filters, at their edges. The property test has their ordinary
 * uses.
 */
class DependentRowsTest {
  private static final int ROWS = 40_000;
  private static final String KNOWN = "k: {values: [0], hidden: true}, ";

  /**
   * The bounds come from the row. Each bin of equal weight under the cut curve is as full, so
   * nothing is heaped at a bound.
   */
  @ParameterizedTest
  @CsvSource({
    "normal, 0, 1, -50, 50",
    "normal, 10, 2, 9, 30",
    "normal, 10, 2, 9.9, 10.2",
    "normal, 0, 1, 4, 9",
    "normal, 0, 1, -4.1, -4",
    "normal, 0, 1, 0.1, 2.5",
    "lognormal, 40, 1, 0, 1e9",
    "lognormal, 40, 1, 500, 900",
    "lognormal, 40, 2, -5, 0.1",
    "exponential, 3, 0, 0, 1e9",
    "exponential, 3, 0, 20, 21",
    "exponential, 3, 0, -4, 0.001"
  })
  void aCurveIsCutToTheRowsBounds(
      String name, double first, double second, double min, double max) {
    RealDistribution curve =
        switch (name) {
          case "normal" -> new NormalDistribution(first, second);
          case "lognormal" -> new LogNormalDistribution(Math.log(first), second);
          default -> new ExponentialDistribution(first);
        };
    String keys =
        name.equals("normal")
            ? "mean: %s, stddev: %s"
            : name.equals("lognormal") ? "median: %s, sigma: %s" : "mean: %s";
    List<Object> values =
        column(
            "{type: double, min: %s, max: %s, distribution: {type: %s, %s}}"
                .formatted(
                    fromRow(min),
                    fromRow(max),
                    name,
                    keys.formatted(fromRow(first), fromRow(second))));
    double below = curve.cumulativeProbability(min);
    double within = curve.cumulativeProbability(max) - below;
    long[] bins = new long[100];
    values.forEach(value ->
        bins[
            (int)
                ((curve.cumulativeProbability((Double) value) - below) / within * bins.length)]++);
    ChiSquare.assertEven(bins);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: int, min: {expr: k + 2}, max: 6                    | 2 3 4 5 6
          type: long, min: {expr: k + 1.5}, max: {expr: k + 4.9e0} | 2 3 4
          type: int, min: {expr: k + 1}, max: 11, step: 5          | 1 6 11
          type: int, min: {expr: k - 9e18}, max: -2147483647       | -2147483648 -2147483647
          type: "decimal(3, 2)", min: {expr: k + 0.07e0}, max: {expr: k + 0.099} | 0.07 0.08 0.09
          type: double, min: {expr: k + 2.25}, max: 3, step: 0.5   | 2.25 2.75
          type: double, min: 0.25, max: {expr: k + 0.5}, step: 0.1 | 0.25 0.35 0.45
          type: date, min: {expr: "TIMESTAMP '2024-02-28 12:00' + INTERVAL (k) DAY"}, max: 2024-03-01 | 2024-02-28 2024-02-29 2024-03-01
          type: timestamp, min: {expr: "DATE '2024-01-01' + k"}, max: 2024-01-02, step: 1d | 2024-01-01T00:00:00Z 2024-01-02T00:00:00Z
          type: long, min: {expr: k + 9223372036854775806}, max: 9223372036854775807 | 9223372036854775806 9223372036854775807
          """)
  void bothBoundsAreIncludedAndEachValueIsAsFrequent(String keys, String expected) {
    Map<Object, Long> counts = Generated.counts(column("{" + keys + "}"));
    assertThat(counts.keySet())
        .map(Object::toString)
        .containsExactlyInAnyOrder(expected.split(" "));
    ChiSquare.assertEven(counts.values().stream().mapToLong(count -> count).toArray());
  }

  @Test
  void wholeNumbersAreTheNearestToACurveOrFollowZipfFromTheRowsMin() {
    NormalDistribution normal = new NormalDistribution(11, 2);
    assertShares(
        "min: {expr: k + 10}, max: 15, distribution: {type: normal, mean: 11, stddev: 2}",
        value -> normal.probability(value - 0.5, value + 0.5));
    assertShares(
        "min: {expr: k + 10}, max: 15, distribution: {type: zipf, exponent: 0.7}",
        value -> Math.pow(value - 9, -0.7));
  }

  @Test
  void aCurveOfTimesStartsAtTheRowsMinAndOneWithNoBoundsStaysSharp() {
    Map<String, List<Object>> columns =
        Generated.columns(
            Generated.table(
                ROWS,
                """
                a: timestamp, b: {type: timestamp, min: {expr: a}, distribution: {type: exponential, mean: 1h}}, big: {type: long, min: 1e14, max: 1e15},
                near: {type: long, distribution: {type: normal, mean: {expr: big}, stddev: 2}}, off: {expr: near - big}\
                """),
            "t");
    assertThat(
            Generated.rows(columns, "a", "b").stream()
                .mapToLong(
                    row -> Duration.between((Instant) row.get(0), (Instant) row.get(1)).toSeconds())
                .average()
                .orElseThrow())
        .isCloseTo(3600, within(100.0));
    assertThat((double) Generated.counts(columns.get("off")).get(0L) / ROWS)
        .isCloseTo(new NormalDistribution(0, 2).probability(-0.5, 0.5), within(0.01));
  }

  @Test
  void aWalkHasNormalIndependentStepsOverAnyDistanceAlsoFarOut() {
    Spec spec = Generated.table(Long.MAX_VALUE, "w: {type: double, walk: {stddev: 1}}");
    for (long first : new long[] {0, 1_000_000_000_000L}) {
      List<Object> walk =
          Generated.columns(new Selection(spec, "t", new RowRange(first, first + 400_000)))
              .get("w");
      for (int apart : new int[] {1, 2, 7, 512}) {
        long[] bins = new long[apart < 512 ? 50 : 8];
        NormalDistribution steps = new NormalDistribution(0, Math.sqrt(apart));
        for (int i = apart; i < walk.size(); i += apart) {
          bins[
              (int)
                  (steps.cumulativeProbability((Double) walk.get(i) - (Double) walk.get(i - apart))
                      * bins.length)]++;
        }
        ChiSquare.assertEven(bins);
      }
    }
  }

  @Test
  void aWalkTurnsBackAtItsBoundsWithNoHeap() {
    Map<Object, Long> counts =
        Generated.counts(
            column("{type: double, min: 0.1, max: 0.7, step: 0.1, walk: {start: 0.3, stddev: 2}}"));
    assertThat(counts.keySet()).containsExactlyInAnyOrder(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7);
    ChiSquare.assertEven(counts.values().stream().mapToLong(count -> count).toArray());
  }

  /** Going through the rows before would take days. */
  @Test
  @Timeout(60)
  void anyRowIsTheSameByItselfAsInARunAlsoAfterATrillion() {
    Spec spec =
        Generated.spec(
            """
            tables:
              p: {rows: 1T, columns: {id: {type: long, sequence: true}, boss: {references: p.id, tree: true, fanout: 2.5}, total: {expr: sum(c.x)}, last: {expr: max(c.s)}}}
              c:
                rows: {per: p, min: 0, max: 5000, distribution: {type: zipf, exponent: 1.5}}
                columns:
                  p: {references: p.id}
                  x: {type: int, max: 99}
                  s: {values: [a, b], transitions: {a: {b: 1, a: 9}, b: {a: 1, b: 9}}}
                  sum: {expr: "running_sum(x) + coalesce(previous(x), 0)"}
                  w: {type: double, walk: {stddev: 1, start: {expr: x}}}
                  share: {expr: x / (p.total + 1)}
            """);
    for (String table : List.of("p", "c")) {
      long first = 999_999_000_000L;
      Selection run = new Selection(spec, table, new RowRange(first, first + 20_000));
      Map<String, List<Object>> expected = Generated.columns(run);
      Batch batch = TableGenerator.of(run).newBatch();
      long[] rows = new Random(1).longs(batch.capacity(), first, first + 20_000).toArray();
      batch.fill(rows, rows.length);
      batch
          .columns()
          .forEach((name, vector) ->
              IntStream.range(0, rows.length)
                  .forEach(i ->
                      assertThat(vector.get(i))
                          .as(name)
                          .isEqualTo(expected.get(name).get((int) (rows[i] - first)))));
    }
  }

  @Test
  void whereKeepsTheValuesOfTheOtherRowsAndThoseLeftOutCannotFail() {
    String tables =
        """
        tables:
          p: {rows: 5000, %s columns: {id: {type: int, sequence: true}, x: {type: int, max: 9}, %s}}
          c: {rows: {per: p, min: 0, max: 3}, %s columns: {x: {expr: p.x}, y: long}}
        """;
    Spec all = Generated.spec(tables.formatted("", "", ""));
    Spec some =
        Generated.spec(
            tables.formatted("where: x > 0,", "r: {expr: 9 / x}", "where: 9 / p.x > 1,"));
    assertThat(Generated.rows(Generated.columns(some, "p"), "x", "id"))
        .isEqualTo(
            Generated.rows(Generated.columns(all, "p"), "x", "id").stream()
                .filter(row -> (int) row.get(0) > 0)
                .toList());
    assertThat(Generated.rows(Generated.columns(some, "c"), "x", "y"))
        .isEqualTo(
            Generated.rows(Generated.columns(all, "c"), "x", "y").stream()
                .filter(row -> (int) row.get(0) % 9 > 0)
                .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{expr: 6 / n}",
        "{type: int, min: 1, max: {expr: n}}",
        "{type: int, nulls: {expr: 0.5 / n}}",
        "{type: array, of: {expr: 6 / n}}",
        "{type: struct, fields: {f: {cases: [{when: 6 / n > 0, then: int}]}}}",
        "{expr: previous(6 / next)}"
      })
  void aCaseThatARowDoesNotTakeCannotFailIt(String then) {
    assertThat(
            Generated.columns(
                    Generated.table(
                        500,
                        "n: {expr: row_number() % 2}, next: {expr: 1 - n}, c: {cases: [{when: n > 0, then: "
                            + then
                            + "}]}"),
                    "t")
                .get("c"))
        .containsNull()
        .anyMatch(Objects::nonNull);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {type: int, min: {expr: n}, max: 5}                                   | t.c, row 6: min, 6, is above max, 5
          {type: double, min: {expr: n * 1e6}}                                  | t.c, row 2: min, 2000000.0, is above the default max, 1000000.0; give both
          {type: int, nulls: {expr: n / 4}}                                     | t.c, row 5: the share of nulls must be from 0 to 1
          {type: int, distribution: {type: normal, mean: 0, stddev: {expr: 2 - n}}} | t.c, row 3: the stddev cannot be negative
          {type: int, min: -9, max: {expr: 1 - n}, distribution: {type: exponential, mean: 1}} | t.c, row 2: the distribution puts no weight between min and max
          """)
  void aParameterThatIsWrongNamesItsRow(String column, String message) {
    assertThatThrownBy(() ->
            Generated.columns(
                Generated.table(9, "n: {type: int, sequence: true}, c: " + column), "t"))
        .hasMessage(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: 'decimal(38, 18)', distribution: {type: normal, mean: {expr: k + 50}, stddev: 1}}",
        "{type: 'decimal(38, 18)', distribution: {type: normal, mean: {expr: k - 50}, stddev: 1}}",
        "{type: 'decimal(38, 10)', distribution: {type: lognormal, median: {expr: k + 900000000}, sigma: 1}}",
        "{type: 'decimal(38, 18)', max: {expr: k + 100e0}}",
        "{type: 'decimal(38, 18)', min: {expr: k - 100}, max: 1}",
        "{type: 'decimal(38, 18)', min: {expr: k}, max: 100}",
        "{type: double, step: 0.000001, max: {expr: k + 1e15}}",
        "{type: long, walk: {start: {expr: k + 1700000000000000001}, stddev: 9}}"
      })
  void aValueWithMoreDigitsThanItIsMadeInIsRefusedAndNeverCut(String definition) {
    assertThatThrownBy(() -> column(definition))
        .hasMessageContaining("give it a smaller scale or a coarser step");
  }

  @Test
  void aWalkStepsFromItsMinAndStartsWithinItsBounds() {
    assertThat(column("{type: int, min: 11, max: 22, step: 5, walk: {stddev: 6}}"))
        .startsWith(11)
        .containsOnly(11, 16, 21);
  }

  @Test
  void allFaultsComeAtOnceWithTheirLinesAndRemedies() {
    assertThatThrownBy(() ->
            Generated.spec(
                """
                tables:
                  p:
                    rows: 2M
                    columns:
                      id: {type: int, sequence: true}
                      a: {expr: running_sum(id)}
                      b: {expr: c.x}
                      d: {expr: sum(id)}
                      e: {expr: id.x}
                      f: {cases: [{when: id > 1, then: int}, {else: uuid}]}
                      g: {cases: [{share: 60%, then: int}, {share: 60%, then: int}]}
                      h: {cases: [{when: id > 1, then: 5}]}
                      i: {values: [a, b], transitions: {a: {z: 1}}}
                      j: {type: int, min: {expr: id}, sorted: true}
                      k: {after: id, max: {expr: id}}
                      l: {references: c.x}
                      m: {type: date, min: {expr: id}}
                      n: {type: date, walk: {stddev: 1}}
                      o: {expr: previous(o)}
                      q:
                        cases:
                          - {when: id, then: int}
                  c:
                    rows: {per: p, min: 0, max: 2}
                    where: y > 1
                    columns:
                      x: int
                      boss: {references: p.id, tree: true}
                  w: {rows: {per: p, min: 0, max: 2, weights: [1, 1]}, columns: {x: int}}
                """))
        .isInstanceOfSatisfying(
            BadSpecException.class,
            refusal ->
                assertThat(refusal.faults())
                    .zipSatisfy(
                        List.of(
                            ":6: p.a: running_sum starts at a parent's first row, and takes up to 1,000,000 rows",
                            ":7: p.b: c is no ancestor of p",
                            ":8: p.d: sum is over the rows of one table that has rows: {per: p}",
                            ":9: p.e: id is no reference or struct",
                            ":10: p.f: the cases have the types int and uuid, which do not mix; make them alike, or add type: string",
                            ":11: p.g: shares that stand together add up to 120%",
                            ":12: p.h: then: expected a column or null; a constant is {values: [5]}",
                            ":13: p.i: z: this is not among the values",
                            ":14: p.j: {expr: ...} and sorted conflict",
                            ":15: p.k: max: this cannot come from the row",
                            ":16: p.l: it could pick a row that the where of c leaves out",
                            ":17: p.m: min needs a date or timestamp",
                            ":18: p.n: walk needs a type of number",
                            ":19: p.o: it depends on itself",
                            ":22: p.q: when of case1: a condition needs a boolean",
                            ":25: c: where: there is no column 'y'",
                            ":28: c.boss: tree is for a reference to the column's own table",
                            ":29: w: there are 2 weights for 3 values"),
                        (fault, expected) -> assertThat(fault).contains(expected)));
  }

  private static void assertShares(String keys, IntToDoubleFunction weight) {
    Map<Object, Long> counts = Generated.counts(column("{type: int, " + keys + "}"));
    assertThat(counts).hasSize(6);
    ChiSquare.assertFits(
        IntStream.rangeClosed(10, 15).mapToLong(counts::get).toArray(),
        IntStream.rangeClosed(10, 15).mapToDouble(weight).toArray());
  }

  private static String fromRow(double value) {
    return "{expr: k + " + value + "}";
  }

  private static List<Object> column(String definition) {
    return Generated.columns(Generated.table(ROWS, KNOWN + "c: " + definition), "t").get("c");
  }
}
