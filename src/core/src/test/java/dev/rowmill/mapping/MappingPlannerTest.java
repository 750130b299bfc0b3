package dev.rowmill.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.spec.Colspecs;
import dev.rowmill.spec.Selection;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingPlannerTest {
  private static final List<String> COLSPECS =
      List.of("i:1:9:u:0", "s:20:1000000:u:0", "d:1:100000:u:0", "bs:10:1000:z:0", "m:5:1:u:0");

  @ParameterizedTest
  @CsvSource({
    "AUTO, 100000000, 512000000, c4 c3",
    "AUTO, 100000000, 20000, c4",
    "AUTO, 10, 512000000, ''",
    "SIDE_INPUT, 10, 512000000, c2 c3 c4",
    "COMPUTED, 100000000, 512000000, ''"
  })
  void choosesTables(MappingStrategy strategy, long rows, long budget, String columns) {
    assertThat(
            choose(strategy, rows, budget).stream()
                .map(MappingTable::column)
                .collect(Collectors.joining(" ")))
        .isEqualTo(columns);
  }

  @Test
  void refusesForcedTablesThatPassTheBudget() {
    assertThatThrownBy(() -> choose(MappingStrategy.SIDE_INPUT, 10, 1_000_000))
        .hasMessage(
            "the mapping tables need 29.8 MB (the largest is that of c2), but the mapping memory is 1.0 MB");
  }

  private static List<MappingTable> choose(MappingStrategy strategy, long rows, long budget) {
    return new MappingPlanner(strategy, budget)
        .choose(Selection.of(Colspecs.parse(0, rows, COLSPECS), Colspecs.TABLE));
  }
}
