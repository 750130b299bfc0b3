package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Dictionary;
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
  /** An entry of a dictionary takes this much in the tables that number it. */
  private static final long BYTES_PER_ENTRY = 32;

  /** With no more values than this, a column has a dictionary and two bytes a row. */
  private static final long FEW_VALUES = 1 << 16;

  private ColumnRuns() {}

  /** {@code rowBytes} has the plain bytes of each column in an average row. */
  static List<List<String>> of(TableSlice table, double[] rowBytes, long groupRows, long memory) {
    List<BoundColumn> columns = List.copyOf(table.table().columns().values());
    int[] firstSharers = firstSharers(columns);
    List<List<String>> runs = new ArrayList<>();
    double bytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      double own = memory(columns.get(i).node(), rowBytes[i], groupRows);
      bytes += own;
      if (firstSharers[i] >= i || bytes > memory) {
        runs.add(new ArrayList<>());
        bytes = own;
      }
      runs.get(runs.size() - 1).add(columns.get(i).name());
    }
    return runs;
  }

  /**
   * The memory of the largest column, going by the shapes alone; infinite for one that is nested.
   */
  static double mostOfOneColumn(TableSlice table, long groupRows) {
    return table.table().columns().values().stream()
        .map(BoundColumn::node)
        .mapToDouble(column ->
            column.shape() instanceof ScalarVector shape
                ? memory(
                    column,
                    (double) shape.maxBytes() + (shape instanceof TextVector ? Integer.BYTES : 0),
                    groupRows)
                : Double.POSITIVE_INFINITY)
        .max()
        .orElseThrow();
  }

  /**
   * About the most that a column's pages and dictionary take. Integers that rise, or never repeat,
   * have no large dictionary.
   */
  private static double memory(Node column, double rowBytes, long rows) {
    Dictionary dictionary = column.dictionary();
    double values = dictionary == null ? rows : Math.min(rows, dictionary.size());
    if (column.shape() instanceof NumberVector numbers) {
      values = Math.min(values, (double) numbers.max() - numbers.min() + 1);
      if (column.traits().isDistinct()
          || (column.traits().isSorted() && ParquetSchema.isInteger(numbers.type()))) {
        return 1.5 * rows * rowBytes;
      }
    }
    return values * (rowBytes + BYTES_PER_ENTRY)
        + rows * (values <= FEW_VALUES && rowBytes < Long.SIZE ? 3 : 1.5 * rowBytes);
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
