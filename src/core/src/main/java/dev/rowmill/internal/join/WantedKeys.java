package dev.rowmill.internal.join;

import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import java.util.function.LongPredicate;

/**
 * The keys that any row looks up, so that the rest of a table need not be shuffled: a semi-join.
 * Keys follow from the spec, so each JVM works them out by itself. Where a table has more keys than
 * there is memory for bits, several share one.
 */
public final class WantedKeys {
  /**
   * Going through this many takes a few seconds. A larger job shuffles more answers than most
   * tables hold.
   */
  private static final double MAX_LOOKUPS = 1 << 27;

  /** For all tables together: 64 MB. */
  private static final long MAX_BITS = 1L << 29;

  /** For each table a power of two of words, or none if all its keys count as wanted. */
  private final long[][] words;

  public WantedKeys(JoinLayout layout, Resources resources) {
    words =
        layout.pagings().stream()
            .map(paging ->
                new long
                    [paging.lookups() > MAX_LOOKUPS
                        ? 0
                        : (int) (bits(paging.table(), layout.pagings().size()) / Long.SIZE)])
            .toArray(long[][]::new);
    KeyScan scan = new KeyScan(layout, resources, this::add);
    for (int tableIndex = 0; tableIndex < layout.layout().tables().size(); tableIndex++) {
      if (layout.tablesOf(tableIndex).stream().anyMatch(table -> words[table].length > 0)) {
        scan.scan(tableIndex, layout.layout().tables().get(tableIndex).rows());
      }
    }
  }

  /** The most entries of a table that pass, for that many lookups in a join of that many tables. */
  static long mostEntries(MappingTable table, double lookups, int tables) {
    long cardinality = table.cardinality();
    return lookups > MAX_LOOKUPS
        ? cardinality
        : (long) (lookups * Math.ceil((double) cardinality / bits(table, tables)));
  }

  LongPredicate of(int table) {
    long[] set = words[table];
    return set.length == 0
        ? key -> true
        : key -> (set[(int) (key >>> 6) & (set.length - 1)] >>> key & 1) != 0;
  }

  private void add(int table, long[] keys, int count) {
    long[] set = words[table];
    for (int i = 0; i < count && set.length > 0; i++) {
      set[(int) (keys[i] >>> 6) & (set.length - 1)] |= 1L << keys[i];
    }
  }

  private static long bits(MappingTable table, int tables) {
    return Math.max(
        Long.SIZE,
        Long.highestOneBit(
            Math.min(MAX_BITS / tables, 2 * Math.min(MAX_BITS, table.cardinality()) - 1)));
  }
}
