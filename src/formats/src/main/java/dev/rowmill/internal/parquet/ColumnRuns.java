package dev.rowmill.internal.parquet;

import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Cuts a table's columns into runs that are made together. Columns that share an input are in one
 * run, so that it is made once, as far as memory allows. The cut changes no byte.
 */
final class ColumnRuns {
  /** Beside its pages, a leaf can need a dictionary and the tables that number it. */
  private static final long BYTES_PER_VALUE = 40;

  private ColumnRuns() {}

  /** {@code rowBytes} has the plain bytes of each column in an average row. */
  static List<List<String>> of(TableSlice table, double[] rowBytes, long groupRows, long memory) {
    List<BoundColumn> columns = List.copyOf(table.table().columns().values());
    int[] firstSharers = firstSharers(columns);
    List<List<String>> runs = new ArrayList<>();
    double bytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      double own = groupRows * (2 * rowBytes[i] + BYTES_PER_VALUE);
      bytes += own;
      if (firstSharers[i] >= i || bytes > memory) {
        runs.add(new ArrayList<>());
        bytes = own;
      }
      runs.get(runs.size() - 1).add(columns.get(i).name());
    }
    return runs;
  }

  /** For each column, the first that shares a node with it or with a later one. */
  private static int[] firstSharers(List<BoundColumn> columns) {
    int[] first = IntStream.range(0, columns.size()).toArray();
    Map<Node, Integer> makers = new HashMap<>();
    for (int i = 0; i < first.length; i++) {
      int column = i;
      Predicate<Node> isMade =
          node -> {
            if (!node.inputs().isEmpty()) {
              first[column] = Math.min(first[column], makers.getOrDefault(node, column));
            }
            return makers.containsKey(node);
          };
      columns.get(i).node().walk(isMade, node -> makers.put(node, column));
    }
    for (int i = first.length - 2; i >= 0; i--) {
      first[i] = Math.min(first[i], first[i + 1]);
    }
    return first;
  }
}
