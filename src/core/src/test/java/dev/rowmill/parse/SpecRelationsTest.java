package dev.rowmill.parse;

import static dev.rowmill.Generated.columns;
import static dev.rowmill.Generated.counts;
import static dev.rowmill.Generated.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.ChiSquare;
import dev.rowmill.Generated;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** References, rows per parent, and unique combinations. */
class SpecRelationsTest {
  private static final String PARENT =
      "p: {rows: 10000, columns: {id: {type: long, unique: true}, name: {type: string, nulls: 10%}, twice: {expr: 'id % 1000 * 2'}}}";

  private static Spec withParent(String child) {
    return Generated.spec("tables: {" + PARENT + ", c: {" + child + "}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "0.01"})
  void followersComeFromOneParentRowAtAnyScale(BigDecimal scale) {
    Spec spec =
        new Scaling(scale, Map.of())
            .apply(
                withParent(
                    "rows: 50000, columns: {id: {references: p.id, distribution: zipf}, name: {references: p.name, follows: id}, twice: {references: p.twice, follows: name}}"));
    Map<String, List<Object>> parent = columns(spec, "p");
    assertThat(parent.get("id")).hasSize(scale.movePointRight(4).intValue());
    Set<List<Object>> parents =
        rows(parent, "id", "name", "twice").stream()
            .map(row -> row.get(1) == null ? Arrays.asList(row.get(0), null, null) : row)
            .collect(Collectors.toSet());
    assertThat(parents.containsAll(rows(columns(spec, "c"), "id", "name", "twice"))).isTrue();
  }

  @Test
  void orphansAreTheirShareOfTheRowsThatAreNotNullAndTheirFollowersAreNull() {
    Spec spec =
        withParent(
            "rows: 100000, columns: {id: {references: p.id, orphans: 10%, nulls: 50%}, twice: {references: p.twice, follows: id}}");
    Set<Object> parents = new HashSet<>(columns(spec, "p").get("id"));
    List<List<Object>> present =
        rows(columns(spec, "c"), "id", "twice").stream().filter(row -> row.get(0) != null).toList();
    assertThat(present).allMatch(row -> parents.contains(row.get(0)) == (row.get(1) != null));
    assertThat((double) present.stream().filter(row -> row.get(1) == null).count() / present.size())
        .isCloseTo(0.1, within(0.005));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cover: true | 20000",
        "cover: true, distribution: zipf, shuffle: true | 20000",
        "unique: true | 7500",
        "sequence: true | 7500",
        "clustered: true | 30000"
      })
  void unusedLeavesExactlyItsShareOfParentsWithoutAChild(String keys, int children) {
    Spec spec =
        withParent(
            "rows: " + children + ", columns: {id: {references: p.id, unused: 25%, " + keys + "}}");
    Set<Object> used = new HashSet<>(columns(spec, "c").get("id"));
    List<Object> parents = columns(spec, "p").get("id");
    assertThat(used).hasSize(7500);
    assertThat(parents.stream().filter(used::contains).count()).isEqualTo(7500);
    assertThat(parents.subList(9000, 10_000).stream().filter(used::contains).count())
        .isBetween(700L, 800L);
  }

  @Test
  void referencesToOneParentAgreeOnWhichRowsAreUnused() {
    Map<String, List<Object>> children =
        columns(
            withParent(
                "rows: 20000, columns: {a: {references: p.id, unused: 30%, cover: true}, b: {references: p.id, unused: 30%, clustered: true}}"),
            "c");
    assertThat(new HashSet<>(children.get("a")))
        .hasSize(7000)
        .isEqualTo(new HashSet<>(children.get("b")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"unique: true", "sorted: true", "orphans: 1%"})
  void aReferenceToAGrandparentIsNeverFreeWithoutADistribution(String keys) {
    assertThatThrownBy(() ->
            withParent(
                "rows: {per: p, min: 0, max: 1}, columns: {n: int}}, g: {rows: {per: c, min: 1, max: 1}, columns: {p: {references: p.id, "
                    + keys
                    + "}}"))
        .hasMessageContaining("a distribution, such as uniform, picks freely");
  }

  @Test
  void aUniqueReferenceStaysUniqueWithOrphans() {
    assertThat(
            new HashSet<>(
                columns(
                        withParent(
                            "rows: 10000, columns: {id: {references: p.id, unique: true, orphans: 50%}}"),
                        "c")
                    .get("id")))
        .hasSize(10_000);
  }

  @Test
  void aClusteredReferenceIsInTheParentsRowOrder() {
    Spec spec =
        withParent(
            "rows: 3000, columns: {id: {references: p.id, clustered: true, distribution: zipf}}");
    List<Object> parents = columns(spec, "p").get("id");
    assertThat(columns(spec, "c").get("id").stream().map(parents::indexOf).toList())
        .isSorted()
        .doesNotContain(-1);
  }

  @Test
  void referencesToOneParentAgreeOnWhichRowsAreHot() {
    Spec spec =
        withParent(
            "rows: 5000, columns: {a: {references: p.id, distribution: zipf, shuffle: true}, b: {references: p.id, distribution: {type: zipf, exponent: 2}, shuffle: true, unused: 50%}}");
    List<Object> hottest =
        columns(spec, "c").values().stream()
            .map(values ->
                Collections.max(counts(values).entrySet(), Map.Entry.comparingByValue()).getKey())
            .toList();
    assertThat(hottest.get(0))
        .isEqualTo(hottest.get(1))
        .isNotEqualTo(columns(spec, "p").get("id").get(0));
  }

  @Test
  void aTableCanBeItsOwnParent() {
    Map<String, List<Object>> columns =
        columns(
            Generated.table(
                500,
                "id: {type: int, unique: true}, boss: {references: t.id}, top: {references: t.boss, follows: boss}"),
            "t");
    Map<Object, Object> bosses =
        rows(columns, "id", "boss").stream()
            .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1)));
    assertThat(rows(columns, "boss", "top"))
        .allMatch(row -> bosses.get(row.get(0)).equals(row.get(1)));
  }

  @ParameterizedTest
  @CsvSource({"1,7", "0,1", "0,4", "3,3", "0,15", "2,18", "0,99", "1,33"})
  void eachRunOfParentsHasEveryCountOnceAndPositionsCountWithinIt(int min, int max) {
    Spec spec =
        new Scaling(BigDecimal.ONE, Map.of("p", 1003L))
            .apply(
                withParent(
                    "rows: {per: p, min: "
                        + min
                        + ", max: "
                        + max
                        + "}, columns: {id: {references: p.id}, at: {position: true}}"));
    List<Object> parents = columns(spec, "p").get("id");
    Map<String, List<Object>> child = columns(spec, "c");
    Map<Object, Long> counts = counts(child.get("id"));
    assertThat(rows(child, "id", "at"))
        .isEqualTo(
            parents.stream()
                .flatMap(id ->
                    IntStream.rangeClosed(1, counts.getOrDefault(id, 0L).intValue())
                        .mapToObj(at -> List.of(id, at)))
                .toList());
    int run = max - min + 1;
    Set<List<Integer>> orders = new HashSet<>();
    for (int first = 0; first + run <= parents.size(); first += run) {
      List<Integer> order =
          parents.subList(first, first + run).stream()
              .map(id -> counts.getOrDefault(id, 0L).intValue())
              .toList();
      assertThat(order)
          .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(min, max).boxed().toList());
      orders.add(order);
    }
    assertThat(orders).hasSizeGreaterThanOrEqualTo(Math.min(run, 10));
    assertThat(counts.getOrDefault(parents.get(1002), 0L)).isBetween((long) min, (long) max);
  }

  @Test
  void theFarEndOfATrillionRowsHasValidParents() {
    Spec spec =
        Generated.spec(
            """
            tables:
              a: {rows: 100B, columns: {id: {type: long, sequence: true}}}
              b: {rows: {per: a, min: 1, max: 7}, columns: {id: {type: long, sequence: true}, a: {references: a.id}}}
              c: {rows: {per: b, min: 0, max: 5}, columns: {b: {references: b.id}, a: {references: b.a}, any: {references: a.id, distribution: zipf, shuffle: true}}}
            """);
    long rows = spec.table("c").rows();
    assertThat(rows).isCloseTo(1_000_000_000_000L, within(50L));
    List<List<Object>> last =
        rows(
            columns(Selection.of(spec, "c").withRows(new RowRange(rows - 300, rows))),
            "b",
            "a",
            "any");
    long parents = spec.table("b").rows();
    Set<List<Object>> lastParents =
        new HashSet<>(
            rows(
                columns(Selection.of(spec, "b").withRows(new RowRange(parents - 200, parents))),
                "id",
                "a"));
    assertThat(last)
        .allMatch(row ->
            lastParents.contains(row.subList(0, 2))
                && (Long) row.get(2) >= 0
                && (Long) row.get(2) < 100_000_000_000L);
    assertThat((Long) last.get(299).get(1)).isBetween(99_999_999_997L, 99_999_999_999L);
  }

  @Test
  void aUniqueListGoesUpToEveryCombination() {
    String child =
        "rows: %d, unique: [id, kind, n], columns: {id: {references: p.id, unused: 99%%}, kind: {values: [a, b, c]}, n: {type: int, min: 1, max: 7}}";
    assertThat(
            new HashSet<>(rows(columns(withParent(child.formatted(2100)), "c"), "id", "kind", "n")))
        .hasSize(2100);
    assertThatThrownBy(() -> withParent(child.formatted(2101)))
        .hasMessageContaining(
            "2,101 rows need as many combinations of id, kind, n, but there are only 2,100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{type: int, cardinality: 10, follows: u}", "{template: 'k{u}'}"})
  void aUniqueListRefusesInheritedNulls(String member) {
    assertThatThrownBy(() ->
            Generated.spec(
                "tables: {t: {rows: 8, unique: [a, b], columns: {u: {type: int, cardinality: 10, unique: true, nulls: 60%}, b: boolean, a: "
                    + member
                    + "}}}"))
        .hasMessageContaining("nulls or orphans could repeat a combination");
  }

  @Test
  void theColumnsOfAUniqueListStayUniformAndIndependentBeyondWhatALongCounts() {
    Map<String, List<Object>> columns =
        columns(
            Generated.spec(
                "tables: {t: {rows: 50000, unique: [a, b, c], columns: {a: long, b: long, c: {type: int, max: 3}}}}"),
            "t");
    long[] cells = new long[64];
    rows(columns, "a", "b", "c")
        .forEach(row ->
            cells[
                (int) ((Long) row.get(0) >> 60 << 4 | (Long) row.get(1) >> 60 << 2)
                    | (Integer) row.get(2)]++);
    ChiSquare.assertEven(cells);
  }

  @Test
  void aUniqueListWithTheParentKeepsOneParentsRowsApart() {
    Spec spec =
        withParent(
            "rows: {per: p, min: 0, max: 5}, unique: [id, n], columns: {id: {references: p.id}, n: {type: int, max: 4}}");
    Map<String, List<Object>> child = columns(spec, "c");
    assertThat(new HashSet<>(rows(child, "id", "n"))).hasSize((int) spec.table("c").rows());
    ChiSquare.assertEven(
        counts(child.get("n")).values().stream().mapToLong(count -> count).toArray());
  }

  @Test
  void aScaleLeavesFixedAndNamedTablesAloneAndEmptiesNone() {
    Spec spec =
        Generated.spec(
            "tables: {a: {rows: 500, fixed: true, columns: &c {x: int}}, b: {rows: 500, columns: *c}, c: {rows: 2, columns: *c}, d: {rows: 9, columns: *c}}");
    assertThat(new Scaling(new BigDecimal("0.01"), Map.of("d", 70L)).apply(spec).tables())
        .extracting(Table::rows)
        .containsExactly(500L, 5L, 1L, 70L);
  }
}
