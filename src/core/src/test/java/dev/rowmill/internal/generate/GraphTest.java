package dev.rowmill.internal.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphTest {
  private static final Spec SPEC =
      Generated.spec(
          """
          tables:
            p: {rows: 300, columns: {id: {type: int, unique: true}, name: {type: string, nulls: 9%}}}
            t:
              rows: {per: p, min: 0, max: 9}
              unique: [own, pick]
              columns:
                own: {references: p.id}
                pick: {type: int, max: 20}
                other: {references: p.id, distribution: zipf, orphans: 5%, cover: true}
                name: {references: p.name, follows: other}
                at: {type: timestamp, sorted: true}
                place: {position: true}
                tags: {type: map, keys: {pattern: "?"}, of: {template: "{place}/{name}"}, nulls: 10%}
                a: {expr: "CASE WHEN pick > 9 THEN name ELSE CAST(pick * 2 AS varchar) END"}
                b: {expr: "pick * 2"}
                c: {expr: "PICK * 2"}
          """);

  @Test
  void aBatchIsFilledAtAnyListOfRows() {
    Map<String, List<Object>> inOrder = Generated.columns(SPEC, "t");
    Batch batch = TableGenerator.of(Selection.of(SPEC, "t")).newBatch();
    long[] rows = new Random(1).longs(batch.capacity(), 0, SPEC.table("t").rows()).toArray();
    batch.fill(rows, rows.length);
    batch
        .columns()
        .forEach((name, vector) ->
            assertThat(IntStream.range(0, rows.length).mapToObj(vector::get))
                .as(name)
                .containsExactlyElementsOf(
                    LongStream.of(rows)
                        .mapToObj(row -> inOrder.get(name).get((int) row))
                        .toList()));
  }

  @Test
  void equalNodesAreOneAndTellWhatHoldsOfTheirValues() {
    TableSlice table = TableSlice.of(Selection.of(SPEC, "t"));
    assertThat(table.column("b").node()).isSameAs(table.column("c").node());
    assertThat(table.column("name").keys().node()).isSameAs(table.column("other").keys().node());
    assertThat(((NumberVector) table.column("b").node().shape()).max()).isEqualTo(40);
    assertThat(table.columns().keySet())
        .filteredOn(name -> table.column(name).node().isNullable())
        .containsExactly("name", "tags", "a");
    assertThat(table.columns().keySet())
        .filteredOn(name -> table.column(name).node().traits().isSorted())
        .containsExactly("at");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "e: {expr: x + 1}, id: {type: int, unique: true}",
        "u: {template: '{x}'}, e: {template: '{u}'}, n: {type: int, sequence: true}, id: {template: 'n{n}'}"
      })
  void aUniqueListMayHoldWhatIsMadeFromItsMembersInAnyOrder(String columns) {
    String x = "x: {type: int, max: 5, hidden: true}";
    assertThat(
            Stream.of(x + ", " + columns, columns + ", " + x)
                .map(all ->
                    Generated.columns(
                        Generated.spec(
                            "tables: {t: {rows: 50, unique: [e, x, id], columns: {" + all + "}}}"),
                        "t"))
                .distinct())
        .hasSize(1);
  }

  @Test
  void whatOnlyElementsUseCannotFailInARowThatHasNone() {
    String columns =
        "x: {type: int, sequence: true}, e: {expr: 10 / x, hidden: true}, a: {type: array, size: SIZE, of: {expr: e}}";
    assertThat(Generated.columns(Generated.table(3, columns.replace("SIZE", "0")), "t").get("a"))
        .containsOnly(List.of());
    assertThatThrownBy(
            () -> Generated.columns(Generated.table(3, columns.replace("SIZE", "1")), "t"))
        .hasMessage("t.e, row 0: division by zero");
  }

  @Test
  void aLongChainInItsOrderTakesNoStack() {
    String chain =
        IntStream.range(1, 3000)
            .mapToObj(i -> "c" + i + ": {expr: c" + (i - 1) + " + 1}")
            .collect(Collectors.joining(", "));
    TableGenerator table =
        TableGenerator.of(Selection.of(Generated.table(1, "c0: {values: [0]}, " + chain)));
    Batch last = table.newBatch("c2999");
    last.fill(0, 1);
    assertThat(last.vectors().get(0).get(0)).isEqualTo(2999);
  }

  /**
   * Each level reads the one below twice, which would take 2^60 steps if every row were made anew.
   */
  @Test
  void aDiamondOfReferencesTakesAStepOrSoForEachLevel() {
    StringBuilder yaml =
        new StringBuilder(
            "tables:\n  t0: {rows: 500, columns: {id: {type: int, sequence: true}, v: {type: string, length: 3, nulls: 1%}}}\n");
    for (int level = 1; level <= 60; level++) {
      yaml.append(
          "  t"
              + level
              + ": {rows: 500, columns: {id: {type: int, sequence: true}, i: {references: P.id}, j: {references: P.id}, a: {references: P.v, follows: i}, b: {references: P.v, follows: j}, v: {expr: \"CASE WHEN id % 50 > 0 THEN coalesce(least(a, b), 'none') END\"}}}\n"
                  .replace("P.", "t" + (level - 1) + "."));
    }
    Spec spec = Generated.spec(yaml.toString());
    for (int level : List.of(1, 9, 60)) {
      List<Object> below = Generated.columns(spec, "t" + (level - 1)).get("v");
      Map<String, List<Object>> table = Generated.columns(spec, "t" + level);
      assertThat(table.get("a"))
          .isEqualTo(table.get("i").stream().map(row -> below.get((Integer) row)).toList());
      assertThat(table.get("b"))
          .isEqualTo(table.get("j").stream().map(row -> below.get((Integer) row)).toList());
    }
  }

  @Test
  void aDiamondOfTablesTooLargeToRememberIsRefusedAtOnce() {
    StringBuilder yaml = new StringBuilder("tables:\n  t0: {rows: 1B, columns: {v: int}}\n");
    for (int level = 1; level <= 40; level++) {
      yaml.append(
          "  t"
              + level
              + ": {rows: 1B, columns: {a: {references: P.v}, b: {references: P.v}, v: {expr: 'greatest(a, b)'}}}\n"
                  .replace("P.", "t" + (level - 1) + "."));
    }
    assertThatThrownBy(() -> Generated.spec(yaml.toString()))
        .hasMessageContaining("the number of steps that make a row");
  }
}
