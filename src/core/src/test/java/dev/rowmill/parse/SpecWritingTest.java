package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.Generated;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.language.SpecWriter;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A spec gives the same rows after it is written as YAML and read again. */
class SpecWritingTest {
  private static final Distribution.Drawn ZIPF = new Distribution.Zipf(0.7);
  private static final Domain.Range DAYS =
      Domain.Range.of(ScalarType.DATE, number("19000"), number("19400"), number("2"));

  @Test
  void itSaysWhatWasSaidAndNoDefault() {
    assertThat(
            SpecFile.toYaml(
                Generated.spec(
                    """
                    tables:
                      t:
                        rows: 1K
                        columns:
                          id: {type: long, sequence: true}
                          z: {type: double, distribution: {type: normal, mean: 0, stddev: 1}, nulls: 0.07}
                          at: {type: timestamp, min: 1 Mar 2024, step: 1h}
                    """)))
        .isEqualTo(
            """
            seed: 0
            tables:
              t:
                rows: 1000
                columns:
                  id: {type: long, sequence: true}
                  z:
                    type: double
                    distribution: {type: normal, mean: 0, stddev: 1}
                    nulls: 7%
                  at: {type: timestamp, min: '2024-03-01T00:00:00Z', step: 3600s}
            """);
  }

  /** What only the records, or colspecs, could say at first. */
  static Stream<Values> builtInJava() {
    return Stream.of(
        new Values.Keyed(
            new Domain.Reals(ScalarType.FLOAT, 50),
            new Distribution.Covering(new Distribution.Shuffled(ZIPF))),
        new Values.LetteredMap(
            new Bounds(0, 3), new Column("x y", new Values.Keyed(DAYS, ZIPF), 0.25)),
        new Values.MapOf(
            new Bounds(2, 2),
            new Column("k", new Values.Keyed(new Domain.Uuids(9), ZIPF), 0),
            Column.elements(new Values.Fresh(ScalarType.STRING, new Bounds(0, 4)))),
        new Values.Keyed(
            new Domain.Numbered(new Domain.Patterned("?-#", 7), 500), new Distribution.Unique()),
        new Values.Keyed(new Domain.Numbered(DAYS, 5), ZIPF),
        new Values.Keyed(
            DAYS,
            new Distribution.Sorted(
                new Distribution.LogNormal(number("18990"), number("40.5"), number("0.5")))),
        new Values.Keyed(
            Domain.Range.integers(ScalarType.INT, -50, 100),
            new Distribution.Exponential(number("-20"), number("1e1"))),
        new Values.Keyed(
            Domain.Range.of(ScalarType.timestamp(6), number("0"), number("999"), number("1")),
            new Distribution.Hotspot(3, 1.0 / 3)),
        new Values.Keyed(
            Domain.Range.of(
                ScalarType.DOUBLE, number("-1.5e300"), number("1e301"), number("1e290")),
            new Distribution.Sequence()),
        new Values.Keyed(
            Domain.Range.of(ScalarType.BOOLEAN, number("1"), number("1"), number("1")),
            new Distribution.Uniform()),
        new Values.Keyed(
            new Domain.Listed(
                ScalarType.STRING,
                List.of("", "null", "~", "1e3", " a", "a: b", "#", "\n\u0001", "é😀", "<<", "'")),
            new Distribution.Uniform()),
        new Values.Keyed(
            new Domain.Listed(ScalarType.decimal(5, 0), List.of("1", "2")),
            new Distribution.Weighted(List.of(1e-300, 0.1e-299))),
        new Values.Struct(
            List.of(
                new Column("<<", new Values.Template("{{\"{true}}}"), 1e-9),
                new Column("true", new Values.Expression("1 -- c"), 0, true))));
  }

  @ParameterizedTest
  @MethodSource("builtInJava")
  void anyRecordCanBeSaid(Values values) {
    Spec spec = Spec.of(-7, new Table("a.b", 200, List.of(new Column("c", values, 0.1))));
    Map<String, List<Object>> expected = Generated.columns(spec, "a.b");
    for (Spec again :
        List.of(
            Generated.spec(SpecFile.toYaml(spec)), SpecReader.stored("", SpecWriter.tree(spec)))) {
      assertThat(Generated.columns(again, "a.b")).isEqualTo(expected);
      assertThat(SpecFile.toYaml(again)).isEqualTo(SpecFile.toYaml(spec));
    }
  }

  private static BigDecimal number(String text) {
    return new BigDecimal(text);
  }
}
