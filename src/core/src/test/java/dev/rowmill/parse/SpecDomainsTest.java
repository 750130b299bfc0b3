package dev.rowmill.parse;

import static dev.rowmill.Generated.column;
import static dev.rowmill.Generated.columns;
import static dev.rowmill.Generated.counts;
import static dev.rowmill.Generated.rows;
import static dev.rowmill.Generated.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values that a spec's columns can have. */
class SpecDomainsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: int, min: 0, max: 6                                         | 0 1 2 3 4 5 6
          type: long, min: 9223372036854775805, max: 9223372036854775807    | 9223372036854775805 9223372036854775806 9223372036854775807
          type: long, min: -9223372036854775808, max: 9223372036854775807, cardinality: 2 | -9223372036854775808 9223372036854775807
          type: int, min: -5, max: 7, step: 5                               | -5 0 5
          type: int, cardinality: 3                                         | 0 1 2
          type: int, min: 10, cardinality: 3, step: 2                       | 10 12 14
          type: int, min: 0, max: 10, cardinality: 4                        | 0 3 6 10
          type: float, min: 0.1, max: 0.3, step: 0.1                        | 0.1 0.2 0.3
          type: double, min: -1, max: 1, cardinality: 5                     | -1.0 -0.5 0.0 0.5 1.0
          type: double, min: 1e-300, max: 3e-300, step: 1e-300              | 1.0E-300 2.0E-300 3.0E-300
          type: decimal, precision: 5, scale: 2, min: 999.97                | 999.97 999.98 999.99
          type: decimal, precision: 38, scale: 18, min: -99999999999999999999, max: 99999999999999999999, cardinality: 3 | -99999999999999999999.000000000000000000 0E-18 99999999999999999999.000000000000000000
          type: date, min: 2024-02-28, max: 2024-03-01                      | 2024-02-28 2024-02-29 2024-03-01
          type: date, min: 2024-01-01, max: 2024-01-20, step: 1w            | 2024-01-01 2024-01-08 2024-01-15
          type: timestamp, min: 2024-03-10T06:00:00Z, max: 2024-03-10T04:00:00-04:00, step: 1h | 2024-03-10T06:00:00Z 2024-03-10T07:00:00Z 2024-03-10T08:00:00Z
          type: timestamp, min: 1969-12-31T23:59:59.999999Z, cardinality: 2, step: 1us | 1969-12-31T23:59:59.999999Z 1970-01-01T00:00:00Z
          type: boolean                                                     | false true
          pattern: "A\\\\#-#", cardinality: 4                                 | A#-0 A#-3 A#-6 A#-9
          values: [O'Neil, true, "007"]                                     | O'Neil true 007
          values: [1.5, 2, -1e3]                                            | 1.5 2.0 -1000.0
          values: [1, 2], type: decimal, precision: 30, scale: 1            | 1.0 2.0
          """)
  void aDomainHasJustItsValuesEvenlyAndASequenceHasThemInOrder(String keys, String values) {
    List<String> expected = List.of(values.split(" "));
    Map<Object, Long> counts = counts(column(20_000, "{" + keys + "}"));
    assertThat(counts.keySet().stream().map(Object::toString))
        .containsExactlyInAnyOrderElementsOf(expected);
    ChiSquare.assertEven(counts.values().stream().mapToLong(count -> count).toArray());
    assertThat(
            column(expected.size(), "{sequence: true, " + keys + "}").stream()
                .map(Object::toString))
        .containsExactlyElementsOf(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1, 2]                             | Integer
          [1, 3000000000]                    | Long
          [1, 2.5]                           | Double
          [true, false]                      | Boolean
          [yes, no]                          | String
          [007, 8]                           | String
          ["1", "2"]                         | String
          [2024-01-31]                       | LocalDate
          [2024-01-31, 2024-01-31T10:00:00Z] | Instant
          """)
  void aListGivesItsType(String list, String type) {
    assertThat(column(1, "{values: " + list + "}").get(0).getClass().getSimpleName())
        .isEqualTo(type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type: float",
        "type: double, min: 0, max: 1",
        "type: decimal, precision: 38, scale: 18",
        "type: date",
        "type: timestamp",
        "type: string, length: 2",
        "type: bytes, length: {min: 1, max: 9}",
        "type: uuid",
        "pattern: '??????????????????????'"
      })
  void everyTypeHasExactlyItsCardinalityAndTheSameSkew(String keys) {
    List<Long> counts =
        counts(
                column(
                        300_000,
                        "{cardinality: 1000, distribution: zipf, shuffle: true, " + keys + "}")
                    .stream()
                    .map(value -> value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value)
                    .toList())
            .values()
            .stream()
            .sorted(Comparator.reverseOrder())
            .toList();
    assertThat(counts).hasSize(1000);
    assertThat(counts.get(0) / 3e5).isCloseTo(0.1336, within(0.0025));
    assertThat(counts.get(1) / 3e5).isCloseTo(0.0668, within(0.002));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pattern: '####'",
        "type: int, min: 1, max: 10000",
        "type: bytes, length: 2, cardinality: 10000",
        "type: float, min: 1, max: 1.01, cardinality: 10000"
      })
  void uniqueUsesAWholeDomainAndNoMore(String keys) {
    List<Object> values = column(10_000, "{unique: true, " + keys + "}");
    assertThat(
            values.stream()
                .map(value -> value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value)
                .distinct()
                .count())
        .isEqualTo(10_000);
    assertThatThrownBy(() -> column(10_001, "{unique: true, " + keys + "}"))
        .hasMessageContaining(
            "10,001 rows need as many different keys, but there are only 10,000 values");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", unique: true"})
  void withoutACardinalityStringsHaveEveryLengthAsOften(String more) {
    Map<Object, Long> lengths =
        counts(
            column(26_000, "{type: string, length: {min: 5, max: 30}" + more + "}").stream()
                .map(value -> ((String) value).length())
                .toList());
    assertThat(lengths).hasSize(26);
    ChiSquare.assertEven(lengths.values().stream().mapToLong(count -> count).toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"int", "long", "float", "double", "decimal", "timestamp", "string", "uuid"})
  void aDefaultDomainIsWideAndDoesNotDependOnTheRows(String type) {
    assertThat(new HashSet<>(column(1000, type))).hasSizeGreaterThan(995);
    assertThat(column(1000, type).subList(0, 10)).isEqualTo(column(10, type));
  }

  @Test
  void uuidsAreOfVersionFour() {
    assertThat(column(1000, "uuid"))
        .allSatisfy(value ->
            assertThat(List.of(((UUID) value).version(), ((UUID) value).variant()))
                .containsExactly(4, 2));
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 31, 1L << 32, 1L << 53})
  void rowsFarIntoAHugeTableHaveTheirSequenceNumbersAndFreshValues(long middle) {
    Spec spec =
        table(
            1L << 60,
            "n: {type: long, min: 1, sequence: true}, u: {type: long, unique: true}, s: {type: long, sorted: true}");
    Map<String, List<Object>> columns =
        columns(Selection.of(spec).withRows(new RowRange(middle - 500, middle + 500)));
    assertThat(columns.get("n"))
        .isEqualTo(LongStream.range(middle - 499, middle + 501).boxed().toList());
    assertThat(columns.get("u")).doesNotHaveDuplicates();
    assertThat(columns.get("s").stream().map(Long.class::cast).toList()).isSorted();
  }

  @Test
  void aTemplateHasThePlainTextOfItsColumnsAndIsNullIfOneIs() {
    Map<String, List<Object>> columns =
        columns(
            table(
                500,
                "t: {template: '{{{a}}} é {b}/{d}'}, a: {type: int, nulls: 20%}, b: {values: [x, 'y y'], nulls: 20%}, d: date"),
            "t");
    assertThat(columns.get("t"))
        .isEqualTo(
            rows(columns, "a", "b", "d").stream()
                .map(row ->
                    row.stream().anyMatch(Objects::isNull)
                        ? null
                        : "{%s} é %s/%s".formatted(row.toArray()))
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: int, min: 0, max: 99                   | min: -1, max: 1               | -1 0 1
          type: decimal, precision: 2, scale: 1        | min: 9.9, max: 10.1           | 9.9 10 10.1
          type: decimal, precision: 38, scale: 0, max: 1e37 | max: 1                   | 0 1
          type: double, min: 0, max: 9, step: 0.5      | min: 0.25, max: 0.5, step: 0.25 | 0.25 0.5
          type: date                                   | min: 1d, max: 3d              | 1 2 3
          type: date                                   | min: 0, max: 14, step: 7      | 0 7 14
          type: timestamp                              | min: 1h, max: 2h, step: 30m   | 3600 5400 7200
          type: timestamp                              | min: 1ms, max: 2ms            | 0.001 0.002
          """)
  void afterAddsAnOffsetAndIsNullWithItsColumn(String base, String offsets, String differences) {
    Map<String, List<Object>> columns =
        columns(table(500, "a: {nulls: 10%, " + base + "}, b: {after: a, " + offsets + "}"), "t");
    assertThat(rows(columns, "a", "b"))
        .allSatisfy(row -> assertThat(row.get(1) == null).isEqualTo(row.get(0) == null));
    assertThat(
            rows(columns, "a", "b").stream()
                .filter(row -> row.get(0) != null)
                .map(row ->
                    number(row.get(1))
                        .subtract(number(row.get(0)))
                        .stripTrailingZeros()
                        .toPlainString())
                .distinct())
        .containsExactlyInAnyOrder(differences.split(" "));
  }

  @Test
  void nestedColumnsHaveTheirSizesNullsAndDistinctKeys() {
    Map<String, List<Object>> columns =
        columns(
            table(
                3000,
                """
                n: {type: int, max: 9},
                a: {type: array, size: {min: 0, max: 2}, of: {type: struct, fields: {x: {type: int, max: 9, nulls: 50%}, y: {template: '{n}:{x}'}}}},
                m: {type: map, size: 4, keys: {values: [a, b, c, d], weights: [1000, 1, 1, 1]}, of: {type: array, size: 1, of: boolean}, nulls: 10%}
                """),
            "t");
    assertThat(counts(columns.get("a").stream().map(list -> ((List<?>) list).size()).toList()))
        .containsOnlyKeys(0, 1, 2);
    for (List<Object> row : rows(columns, "n", "a")) {
      for (Object element : (List<?>) row.get(1)) {
        Map<?, ?> struct = (Map<?, ?>) element;
        assertThat(struct.get("y"))
            .isEqualTo(struct.get("x") == null ? null : row.get(0) + ":" + struct.get("x"));
      }
    }
    assertThat(
            columns.get("m").stream()
                .filter(Objects::nonNull)
                .map(map -> (Object) ((Map<?, ?>) map).keySet())
                .distinct())
        .containsExactly(Set.of("a", "b", "c", "d"));
  }

  @Test
  void repeatMakesIndependentCopiesAndHiddenColumnsAreLeftOut() {
    Map<String, List<Object>> columns =
        columns(
            table(
                50,
                "c: {type: long, repeat: 3}, h: {type: int, hidden: true}, no: {colspec: 'i:1:5:u:0'}"),
            "t");
    assertThat(columns.keySet()).containsExactly("c1", "c2", "c3", "no");
    assertThat(columns.values()).doesNotHaveDuplicates();
  }

  @Test
  void fakerTextIsBoundedByItsCardinalityUnlessItIsUnique() {
    assertThat(new HashSet<>(column(2000, "{faker: name.fullName, cardinality: 50}")))
        .hasSizeBetween(45, 50)
        .allMatch(name -> ((String) name).contains(" "));
    assertThat(column(2000, "{faker: address.city, cardinality: 5, unique: true}"))
        .doesNotHaveDuplicates()
        .allMatch(city -> ((String) city).matches("\\D+ \\d+"));
    assertThat(column(20, "{faker: Name.last_name, locale: ja}"))
        .allMatch(name -> ((String) name).matches("\\p{IsHan}.*"));
    // Ten rows compute their values, and 2,000 read a table.
    assertThat(column(2000, "{faker: name.fullName, cardinality: 50}").subList(0, 10))
        .isEqualTo(column(10, "{faker: name.fullName, cardinality: 50}"));
  }

  @Test
  void addingOrMovingColumnsChangesNoOther() {
    String column = "c: {type: map, keys: string, of: {type: long, nulls: 5%}}";
    assertThat(columns(table(100, "a: uuid, " + column + ", z: {template: '{a}'}"), "t").get("c"))
        .isEqualTo(columns(table(100, column), "t").get("c"));
  }

  private static BigDecimal number(Object value) {
    if (value instanceof Instant instant) {
      return BigDecimal.valueOf(instant.toEpochMilli(), 3);
    }
    return value instanceof LocalDate date
        ? BigDecimal.valueOf(date.toEpochDay())
        : new BigDecimal(value.toString());
  }
}
