package dev.rowmill.internal.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableGeneratorTest {
  @ParameterizedTest
  @CsvSource({
    "i:1:9:u:7,0.07",
    "s:5:9:z:20,0.2",
    "d:1:9:u:0.5,0.005",
    "m:3:1:u:50,0.5",
    "bl:1:9:z:99,0.99"
  })
  void nullsHaveTheirRate(String colspec, double rate) {
    long nulls = column(1, 100_000, colspec).stream().filter(Objects::isNull).count();
    ChiSquare.assertFits(new long[] {nulls, 100_000 - nulls}, new double[] {rate, 1 - rate});
  }

  @Test
  void ratesOfNoneAndAllAreExact() {
    assertThat(column(1, 100_000, "i:1:9:u:0")).doesNotContainNull();
    assertThat(column(1, 100_000, "bs:4:9:u:100")).containsOnlyNulls();
  }

  @Test
  void twoColumnsAreNullIndependently() {
    List<List<Object>> columns =
        columns(Colspecs.parse(1, 1_000_000, List.of("i:1:9:u:30", "i:1:9:u:30")), 0, 1_000_000);
    long both =
        IntStream.range(0, 1_000_000)
            .filter(row -> columns.get(0).get(row) == null && columns.get(1).get(row) == null)
            .count();
    assertThat(both / 1e6).isCloseTo(0.09, within(0.0015));
  }

  @Test
  void nullsAreIndependentOfTheKey() {
    assertIndependent(column(1, 200_000, "i:1:8:z:0"), column(1, 200_000, "i:1:1:u:30"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"i:1:8:u:10", "l:1:8:z:10"})
  void equalColumnsAreIndependent(String colspec) {
    List<List<Object>> columns =
        columns(Colspecs.parse(1, 100_000, Collections.nCopies(6, colspec)), 0, 100_000);
    for (int i = 1; i < columns.size(); i++) {
      assertIndependent(columns.get(i - 1), columns.get(i));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1,2,0",
    "1,2,1",
    "2,1,1",
    "0,1,0",
    "1,2,2",
    "1,1,1",
    "1,1,1024",
    "0,-9223372036854775808,0"
  })
  void seedsAreNoShiftedCopiesAndRowsDoNotEchoEachOther(long seed, long otherSeed, int shift) {
    assertIndependent(
        column(seed, 100_000, "i:1:16:u:0"),
        column(otherSeed, 100_000 + shift, "i:1:16:u:0").subList(shift, 100_000 + shift));
  }

  @Test
  void theElementsOfABagAreIndependentOfEachOtherAndOfItsSize() {
    List<Object> bags = column(1, 100_000, "bi:1:8:u:0");
    List<Object> firsts = map(bags, bag -> ((List<?>) bag).get(0));
    assertIndependent(firsts, map(bags, bag -> ((List<?>) bag).get(1)));
    assertIndependent(firsts, map(bags, bag -> ((List<?>) bag).size()));
  }

  @Test
  void bagsMapsAndTheirStringsHavePigsSizes() {
    assertEvenOver(map(column(1, 50_000, "bi:1:8:u:0"), bag -> ((List<?>) bag).size()), 5, 9);
    List<Object> maps = column(1, 50_000, "m:10:1:z:0");
    assertEvenOver(map(maps, map -> ((Map<?, ?>) map).size()), 6, 25);
    List<Object> strings = map(maps, map -> ((Map<?, ?>) map).get("f"));
    assertEvenOver(map(strings, string -> ((String) string).length()), 7, 12);
    assertThat(new HashSet<>(strings)).hasSize(50_000);
    assertIndependent(
        map(strings, string -> ((String) string).length()),
        map(strings, string -> ((String) string).charAt(6)));
  }

  @Test
  void theLettersOfAFreshStringAreIndependent() {
    List<Object> strings = map(column(1, 100_000, "m:40:1:u:0"), map -> ((Map<?, ?>) map).get("a"));
    for (int other : new int[] {1, 4, 8, 12, 16, 24}) {
      assertIndependent(
          map(strings, text -> ((String) text).charAt(0)),
          map(strings, text -> ((String) text).charAt(other)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"i:1", "l:1", "f:1", "d:1", "s:12"})
  void everyTypeHasExactlyItsCardinalityAndTheSameSkew(String typeAndSize) {
    List<Long> counts =
        counts(column(5, 400_000, typeAndSize + ":1000:z:0")).values().stream()
            .sorted(Comparator.reverseOrder())
            .toList();
    assertThat(counts).hasSize(1000);
    assertThat(counts.get(0) / 4e5).isCloseTo(0.1336, within(0.002));
    assertThat(counts.get(1) / 4e5).isCloseTo(0.0668, within(0.002));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, Long.MAX_VALUE - 6})
  void aRangeOfSevenGivesAllSevenEvenly(long min) {
    Column column =
        new Column(
            "n",
            new Values.Keyed(
                Domain.Range.integers(ScalarType.LONG, min, 7), new Distribution.Uniform()),
            0);
    List<Object> values =
        columns(Spec.of(1, new Table("t", 70_000, List.of(column))), 0, 70_000).get(0);
    assertEvenOver(map(values, value -> (int) ((Long) value - min)), 0, 6);
  }

  @Test
  void rowsAroundPowersOfTwoHaveFreshValues() {
    Spec spec = Colspecs.parse(1, Long.MAX_VALUE, List.of("l:1:" + Long.MAX_VALUE + ":u:0"));
    Set<Object> values = new HashSet<>();
    for (long middle : new long[] {1000, 1L << 31, 1L << 32, 1L << 53, Long.MAX_VALUE - 1000}) {
      values.addAll(columns(spec, middle - 1000, middle + 1000).get(0));
    }
    assertThat(values).hasSize(10_000);
  }

  @Test
  void addingAColumnChangesNoOther() {
    assertThat(
            columns(Colspecs.parse(1, 5000, List.of("bs:9:99:z:5", "bm:50:1:u:0")), 0, 500).get(0))
        .isEqualTo(column(1, 500, "bs:9:99:z:5"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s:20:400000:u:10",
        "s:1:52:u:0",
        "s:300:20000:z:0",
        "f:1:1:u:0",
        "d:1:600000:u:5",
        "bs:10:1000:z:5"
      })
  void aMappingTableGivesTheComputedValues(String colspec) {
    Selection selection = Selection.of(Colspecs.parse(1, 20_000, List.of(colspec)), Colspecs.TABLE);
    List<MappingTable> tables =
        new MappingPlanner(MappingStrategy.SIDE_INPUT, MappingPlanner.MAX_BUDGET_BYTES)
            .choose(List.of(TableSlice.of(selection)), 1)
            .held();
    assertThat(tables).hasSize(1);
    assertThat(
            columns(
                    new TableGenerator(TableSlice.of(selection), Resources.holding(tables)),
                    0,
                    20_000)
                .get(0))
        .isEqualTo(column(1, 20_000, colspec));
  }

  @Test
  void aMappingTableIsReallyRead() {
    Selection selection = Selection.of(Colspecs.parse(1, 10, List.of("d:1:5:u:0")), Colspecs.TABLE);
    MappingTable table =
        TableSlice.of(selection).table().footprint().lookupsPerRow().keySet().iterator().next();
    Lookup ones =
        (keys, count, vector) -> Arrays.fill(((NumberVector) vector).unscaled(), 1_000_000);
    assertThat(
            columns(
                    new TableGenerator(
                        TableSlice.of(selection), new Resources(Map.of(table, ones))),
                    0,
                    10)
                .get(0))
        .containsOnly(1.0);
  }

  private static void assertEvenOver(List<Object> integers, int min, int max) {
    Map<Object, Long> counts = counts(integers);
    assertThat(counts.keySet())
        .isEqualTo(IntStream.rangeClosed(min, max).boxed().collect(Collectors.toSet()));
    ChiSquare.assertEven(counts.values().stream().mapToLong(count -> count).toArray());
  }

  private static void assertIndependent(List<Object> left, List<Object> right) {
    List<Object> leftValues = new ArrayList<>(new HashSet<>(left));
    List<Object> rightValues = new ArrayList<>(new HashSet<>(right));
    long[][] table = new long[leftValues.size()][rightValues.size()];
    for (int row = 0; row < left.size(); row++) {
      table[leftValues.indexOf(left.get(row))][rightValues.indexOf(right.get(row))]++;
    }
    ChiSquare.assertIndependent(table);
  }

  private static Map<Object, Long> counts(List<Object> values) {
    return values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
  }

  private static List<Object> map(List<Object> values, Function<Object, Object> function) {
    return values.stream().map(function).toList();
  }

  private static List<Object> column(long seed, int rows, String colspec) {
    return columns(Colspecs.parse(seed, rows, List.of(colspec)), 0, rows).get(0);
  }

  private static List<List<Object>> columns(Spec spec, long from, long to) {
    return columns(TableGenerator.of(Selection.of(spec, spec.tables().get(0).name())), from, to);
  }

  private static List<List<Object>> columns(TableGenerator generator, long from, long to) {
    Batch batch = generator.newBatch();
    List<Vector> vectors = batch.vectors();
    List<List<Object>> columns =
        Stream.<List<Object>>generate(ArrayList::new).limit(vectors.size()).toList();
    for (long row = from; row < to; ) {
      int count = batch.fill(row, to);
      for (int column = 0; column < vectors.size(); column++) {
        IntStream.range(0, count)
            .mapToObj(vectors.get(column)::get)
            .forEach(columns.get(column)::add);
      }
      row += count;
    }
    return columns;
  }
}
