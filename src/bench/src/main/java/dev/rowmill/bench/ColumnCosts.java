package dev.rowmill.bench;

import static java.util.Objects.requireNonNull;

import dev.rowmill.format.Csv;
import dev.rowmill.format.RangeEncoder;
import dev.rowmill.generate.Resources;
import dev.rowmill.generate.TableGenerator;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.plan.MappingPlanner;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The time that each kind of column takes for a byte of CSV, on one core, after its tables are
 * built.
 */
final class ColumnCosts {
  private static final long ROWS = 2_000_000;
  private static final int ROUNDS = 5;

  private static final String SPEC =
      """
      tables:
        parent:
          rows: 10M
          columns:
            id: {type: long, unique: true}
            name: {type: string, length: 16, unique: true}
        t:
          rows: 1B
          columns:
            word: {type: string, length: 8, hidden: true}
            number: {type: int, min: 0, max: 100M, hidden: true}
            moment: {type: timestamp, hidden: true}
            c: %s
      """;

  private ColumnCosts() {}

  /**
   * All kinds run in one JVM, twice over, so that none is helped by being the only one that the JIT
   * has seen.
   */
  static void print(Path scratch) throws IOException {
    List<String> columns = Workload.resource("types.txt").lines().toList();
    Map<String, double[]> costs = new LinkedHashMap<>();
    for (int pass = 0; pass < 2; pass++) {
      for (String column : columns) {
        costs.put(
            column,
            nanosAndBytes(
                Selection.of(
                    SpecFile.read(
                            Files.writeString(scratch.resolve("spec.yaml"), SPEC.formatted(column))
                                .toString())
                        .spec(),
                    "t")));
      }
    }
    double[] strings = requireNonNull(costs.get(columns.get(0)));
    System.out.printf(
        "%n| column | ns a row | ns a byte | against the first |%n|---|--:|--:|--:|%n");
    costs.forEach(
        (column, cost) ->
            System.out.printf(
                Locale.ROOT,
                "| `%s` | %.0f | %.2f | %.1f |%n",
                column,
                cost[0] / ROWS,
                cost[0] / cost[1],
                cost[0] / cost[1] / (strings[0] / strings[1])));
  }

  private static double[] nanosAndBytes(Selection selection) throws IOException {
    Resources tables =
        Resources.holding(MappingPlanner.DEFAULT.choose(List.of(selection), 1).held());
    RangeEncoder encoder = new RangeEncoder(new TableGenerator(selection, tables), Csv.DEFAULT);
    double[] nanos = new double[ROUNDS];
    long bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      bytes =
          encoder.writeFile(
              selection.rows().take(selection.rows().count() / 2 + round * ROWS, ROWS),
              (unusedBytes, unusedRows) -> {});
      nanos[round] = (double) (System.nanoTime() - start);
    }
    Arrays.sort(nanos);
    return new double[] {nanos[ROUNDS / 2], (double) bytes};
  }
}
