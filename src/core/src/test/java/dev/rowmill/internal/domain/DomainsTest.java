package dev.rowmill.internal.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DomainsTest {
  @ParameterizedTest
  @CsvSource({
    "1,1,1",
    "1,1,52",
    "1,2,2756",
    "2,3,143312",
    "1,4,300000",
    "3,3,140608",
    "7,12,1000",
    "14,25,500000",
    "700,1299,5000"
  })
  void stringsAreDistinctLettersOfTheirLengths(int min, int max, int cardinality) {
    List<Object> values = all(Domain.Strings.letters(new Bounds(min, max), cardinality));
    assertThat(new HashSet<>(values)).hasSize(cardinality);
    Pattern letters = Pattern.compile("[A-Za-z]{" + min + "," + max + "}");
    assertThat(values.stream().filter(value -> !letters.matcher((String) value).matches()))
        .isEmpty();
  }

  @Test
  void lengthsShareTheKeysEqually() {
    assertThat(countByLength(Domain.Strings.letters(new Bounds(14, 25), 12_000)).values())
        .hasSize(12)
        .containsOnly(1000L);
  }

  @Test
  void aFullLengthSpillsIntoLongerOnes() {
    assertThat(countByLength(Domain.Strings.letters(new Bounds(1, 4), 52 + 2704 + 2 * 5000)))
        .isEqualTo(Map.of(1, 52L, 2, 2704L, 3, 5000L, 4, 5000L));
  }

  @Test
  void aFewKeysSpanAWideRangeOfLengths() {
    Set<Integer> lengths =
        countByLength(Domain.Strings.letters(new Bounds(700, 1299), 10)).keySet();
    assertThat(lengths.stream().mapToInt(length -> length).average().orElseThrow())
        .isCloseTo(1000, within(50.0));
  }

  /** Keys that differ only in high digits are those that a truncated index would merge. */
  @ParameterizedTest
  @CsvSource({"11,11,7516865509350965248", "12,12,9223372036854775807", "1,12,9223372036854775807"})
  void stringsStayDistinctAtTheFarEndOfAHugeDomain(int min, int max, long cardinality) {
    long step = 2704L * 2704 * 2704 * 2704 * (max - min + 1);
    long[] keys = LongStream.range(0, 10_000).map(i -> cardinality - 1 - i * step).toArray();
    assertThat(
            new HashSet<>(values(Domain.Strings.letters(new Bounds(min, max), cardinality), keys)))
        .hasSize(keys.length);
  }

  @Test
  void everyPlaceInAStringHasAllTheLettersAboutEqually() {
    List<Object> values = all(Domain.Strings.letters(new Bounds(20, 20), 104_000));
    for (int place = 0; place < 20; place++) {
      int at = place;
      assertThat(
              values.stream()
                  .collect(
                      Collectors.groupingBy(
                          value -> ((String) value).charAt(at), Collectors.counting()))
                  .values())
          .hasSize(52)
          .allSatisfy(count -> assertThat(count).isBetween(1400L, 2700L));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT", "DOUBLE"})
  void realsAreDistinctInTheirOwnTypeAndEvenlySpread(Kind kind) {
    List<Object> values = all(new Domain.Reals(ScalarType.of(kind), 500_000));
    assertThat(values.get(0)).isInstanceOf(kind == Kind.FLOAT ? Float.class : Double.class);
    assertThat(new HashSet<>(values)).hasSize(500_000);
    long[] counts = new long[64];
    values.forEach(
        value -> counts[(int) Math.floor((((Number) value).doubleValue() + 0x1p31) / 0x1p26)]++);
    ChiSquare.assertEven(counts);
  }

  @Test
  void theGridOfRealsIsNoFinerThanTheirType() {
    for (ScalarType type : List.of(ScalarType.FLOAT, ScalarType.DOUBLE)) {
      NumberVector grid =
          (NumberVector) Domains.computed(new Domain.Reals(type, 1), RandomBits.of(1), 0).vector();
      double step =
          (double) (grid.max() - grid.min())
              / (double) (Domain.Reals.room(type) - 1)
              / Math.pow(10, grid.scale());
      assertThat(step)
          .isGreaterThanOrEqualTo(
              type.equals(ScalarType.FLOAT) ? Math.ulp(Math.nextDown(0x1p31f)) : Math.ulp(0x1p31));
    }
  }

  @Test
  void integersReachTheEndsOfTheirType() {
    assertThat(all(Domain.Range.integers(ScalarType.LONG, Long.MAX_VALUE - 1, 2)))
        .containsExactly(Long.MAX_VALUE - 1, Long.MAX_VALUE);
    assertThat(all(Domain.Range.integers(ScalarType.INT, Integer.MIN_VALUE, 2)))
        .containsExactly(Integer.MIN_VALUE, Integer.MIN_VALUE + 1);
    assertThatThrownBy(() -> Domain.Range.integers(ScalarType.LONG, Long.MAX_VALUE - 1, 3))
        .hasMessageContaining("from 1 to 2,");
  }

  @ParameterizedTest
  @CsvSource({
    "1e-30, 1e-35",
    "-3e25, 1e22",
    "1e20, 1e5",
    "9007199254740993, 1000",
    "1e-300, 1e-305"
  })
  void doublesThatNeedAnExponentAreThoseThatTheirDecimalsReadAs(BigDecimal min, BigDecimal step) {
    IntFunction<BigDecimal> point = key -> min.add(step.multiply(BigDecimal.valueOf(key)));

    assertThat(all(Domain.Range.of(ScalarType.DOUBLE, min, point.apply(9999), step)))
        .isEqualTo(
            IntStream.range(0, 10_000)
                .mapToObj(key -> Double.valueOf(point.apply(key).toString()))
                .toList());
  }

  /** The double nearest to this one lies halfway between two floats. */
  @Test
  void aFloatIsRoundedOnlyOnce() {
    BigDecimal point = new BigDecimal("7.038531e-26");

    assertThat(all(Domain.Range.of(ScalarType.FLOAT, point, point, new BigDecimal("1e-32"))))
        .containsExactly(7.038531e-26f);
  }

  private static Map<Integer, Long> countByLength(Domain domain) {
    return all(domain).stream()
        .collect(Collectors.groupingBy(value -> ((String) value).length(), Collectors.counting()));
  }

  private static List<Object> all(Domain domain) {
    return values(domain, LongStream.range(0, domain.cardinality()).toArray());
  }

  private static List<Object> values(Domain domain, long[] keys) {
    VectorSource source = Domains.computed(domain, RandomBits.of(3), keys.length);
    source.fill(keys, keys.length);
    return IntStream.range(0, keys.length).mapToObj(source.vector()::get).toList();
  }
}
