package dev.rowmill.internal.order;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Dictionary;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.SortKey;
import java.util.List;
import java.util.stream.Stream;

/** What the graph tells of a table's {@code partition_by} and {@code order_by}. */
public record TableOrder(TableSlice table) {
  public boolean isPartitioned() {
    return !table.partitionBy().isEmpty();
  }

  /** Whether its files are other than even pieces of its rows. */
  public boolean isArranged() {
    return isPartitioned() || isShuffled();
  }

  /** Whether its row numbers must be grouped by key, since the keys are not known to rise. */
  public boolean isShuffled() {
    // A search would also count the partitions whose rows are all left out.
    boolean mayFindTooMany =
        table.table().isFiltered() && mostPartitions() > Partitions.MAX_PARTITIONS;
    return mayFindTooMany
        || !risesWithRow(partitionKeys())
        || !risesWithRow(table.table().definition().orderBy());
  }

  /** The partition's columns, and then those of an order that the rows are not in anyway. */
  List<SortKey> keys() {
    List<SortKey> order = table.table().definition().orderBy();
    return Stream.concat(
            partitionKeys().stream(), risesWithRow(order) ? Stream.empty() : order.stream())
        .toList();
  }

  /** What it takes to make the keys, and to know which rows are kept. */
  Footprint footprint() {
    return new Footprint(
        Stream.concat(keys().stream().map(this::nodeOf), Stream.of(table.table().filter()))
            .toList());
  }

  long keyBytes() {
    return keys().stream().mapToLong(key -> nodeOf(key).shape().maxBytes()).sum();
  }

  /** An upper bound on the number of partitions. */
  double mostPartitions() {
    double most = 1;
    for (SortKey key : partitionKeys()) {
      Node node = nodeOf(key);
      Dictionary dictionary = node.dictionary();
      double values =
          node.shape() instanceof NumberVector numbers
              ? (double) numbers.max() - numbers.min() + 1
              : Double.POSITIVE_INFINITY;
      most *=
          Math.min(values, dictionary == null ? values : dictionary.size())
              + (node.isNullable() ? 1 : 0);
    }
    return Math.min(most, (double) table.rows().count());
  }

  private List<SortKey> partitionKeys() {
    return table.partitionBy().stream().map(name -> new SortKey(name, false)).toList();
  }

  private boolean risesWithRow(List<SortKey> keys) {
    for (SortKey key : keys) {
      Node node = nodeOf(key);
      // A search would also ask for the keys of rows that are left out, which need not have any.
      boolean mayLackKeys = table.table().isFiltered() && new Footprint(List.of(node)).mayFail();
      if (key.isDescending() || node.isNullable() || !node.traits().isSorted() || mayLackKeys) {
        return false;
      }
      if (node.traits().isDistinct()) {
        return true;
      }
    }
    return true;
  }

  private Node nodeOf(SortKey key) {
    return table.column(key.column()).node();
  }
}
