package dev.rowmill.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingPlannerTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource({
    "AUTO, 1000000, 1, small large, ''",
    "AUTO, 100000, 1, small, large",
    "AUTO, 1000000, 4, small, large",
    "AUTO, 0, 1, '', large small",
    "SIDE_INPUT, 1000000, 1, large small data.c4 data.c5.elements, ''",
    "JOIN, 1000000, 1, '', large small data.c4 data.c5.elements"
  })
  void holdsTheSmallestFilesThatFitAndJoinsTheRest(
      MappingStrategy strategy, long budget, int copies, String held, String joined)
      throws IOException {
    Mappings mappings = new MappingPlanner(strategy, budget).choose(selections(), copies);
    assertThat(names(mappings.held()).split(" ")).containsExactlyInAnyOrder(held.split(" "));
    assertThat(names(mappings.joined()).split(" ")).containsExactlyInAnyOrder(joined.split(" "));
  }

  @Test
  void refusesAStrategyThatCannotWork() throws IOException {
    List<TableSlice> selections = selections();
    assertThatThrownBy(
            () -> new MappingPlanner(MappingStrategy.SIDE_INPUT, 100_000).choose(selections, 1))
        .hasMessageMatching(
            "the mapping tables need 4\\d\\d.\\d kB \\(the largest is that of .*large\\), but the mapping memory is 100.0 kB");
    assertThatThrownBy(() -> new MappingPlanner(MappingStrategy.COMPUTED, 0).choose(selections, 1))
        .hasMessageEndingWith("large cannot be computed");
  }

  /** The last column shares the first one's table. */
  private List<TableSlice> selections() throws IOException {
    Path large =
        Files.write(
            dir.resolve("large"),
            IntStream.range(0, 10_000).mapToObj(key -> key + "\t" + "x".repeat(20)).toList());
    Path small = Files.write(dir.resolve("small"), List.of("1\t7", "0\t8"));
    return List.of(
        TableSlice.of(
            Selection.of(
                Colspecs.parse(
                    0,
                    100,
                    List.of(
                        "s:1:10000:z:0:" + large,
                        "i:1:2:u:0:" + small,
                        "i:1:9:u:0",
                        "d:1:100:u:0",
                        "bs:10:100:z:0",
                        "m:5:1:u:0",
                        "bs:1:10000:u:0:" + large)))));
  }

  private static String names(List<MappingTable> tables) {
    return tables.stream()
        .map(table -> table.name().replaceAll(".*/", ""))
        .collect(Collectors.joining(" "));
  }
}
