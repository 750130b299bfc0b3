package dev.rowmill.internal.join;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.PartLayout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sizes a join so that no group is large, whatever the skew. A table is dealt to pages by key
 * modulo their number, which scatters hot keys. A part asks each page once for its distinct keys.
 * Where a page would get too many requests, it is copied under several salts and the parts are
 * dealt among those.
 */
public final class JoinLayout implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * The bounds of a group.
   *
   * @param partBytes of the answers that one part gets
   * @param pageBytes of a page, and of the answers that it gives under one salt
   * @param values the requests, and the fragments, in the group of a page
   */
  public record Limits(long partBytes, long pageBytes, int values) implements Serializable {
    /** Beam holds only 10,000 values of a joined group, and Flink cannot read the others twice. */
    public static final Limits DEFAULT = new Limits(32_000_000, 16_000_000, 4096);
  }

  /**
   * Up to here, more pages are better than salts, which copy the table. Beyond, requests get too
   * small.
   */
  private static final int PAGES_BEFORE_SALTS = 1024;

  private static final int MIN_PAGES = 7;

  /** One table's pages. Its groups are numbered from {@code firstGroup}, salt by salt. */
  public record Paging(MappingTable table, long firstGroup, int pages, int salts, double lookups)
      implements Serializable {
    public long group(int salt, int page) {
      return firstGroup + (long) salt * pages + page;
    }
  }

  private final PartLayout layout;
  private final List<TableSlice> slices;
  private final Limits limits;
  private final List<Paging> pagings = new ArrayList<>();

  /** For each slice, the numbers of the mapping tables that it is joined to. */
  private final List<List<Integer>> tablesOfSlice = new ArrayList<>();

  private double shuffledBytes;

  /** The division must be one that {@link #fit} gave, or a finer one. */
  public JoinLayout(
      PartLayout layout, List<TableSlice> slices, List<MappingTable> tables, Limits limits) {
    this.slices = slices;
    this.layout = layout;
    this.limits = limits;
    List<Map<MappingTable, Long>> uses =
        slices.stream().map(slice -> lookupsPerRow(slice, tables)).toList();
    uses.forEach(use ->
        tablesOfSlice.add(
            IntStream.range(0, tables.size())
                .filter(i -> use.containsKey(tables.get(i)))
                .boxed()
                .toList()));
    long firstGroup = 0;
    for (MappingTable table : tables) {
      double lookups = 0;
      double answerBytes = 0;
      long requests = 0;
      for (int i = 0; i < uses.size(); i++) {
        PartLayout.TableParts parts = layout.tables().get(i);
        double ofSlice = (double) uses.get(i).getOrDefault(table, 0L) * parts.rows().count();
        lookups += ofSlice;
        answerBytes +=
            parts.counts().parts()
                * table.bytesOf((long) Math.ceil(ofSlice / parts.counts().parts()));
        requests += uses.get(i).containsKey(table) ? parts.counts().parts() : 0;
      }
      double tableBytes = table.bytesOf(WantedKeys.mostEntries(table, lookups, tables.size()));
      double pagesWanted =
          Math.max(
              tableBytes / limits.pageBytes(),
              Math.min(PAGES_BEFORE_SALTS, answerBytes / limits.pageBytes()));
      // Odd, so that keys with a common power of two do not share a page.
      int pages = Math.max(MIN_PAGES, (int) Math.ceil(pagesWanted) | 1);
      int salts =
          (int)
              Math.ceil(
                  Math.max(
                      1,
                      Math.max(
                          (double) requests / limits.values(),
                          answerBytes / pages / limits.pageBytes())));
      pagings.add(new Paging(table, firstGroup, pages, salts, lookups));
      firstGroup += (long) pages * salts;
      shuffledBytes +=
          tableBytes * salts + answerBytes + Math.min(lookups * Long.BYTES, answerBytes);
    }
  }

  /** Cuts tables into more parts where a part's answers could pass their limit. */
  public static PartLayout fit(
      PartLayout layout, List<TableSlice> slices, List<MappingTable> tables, Limits limits) {
    return tables.isEmpty()
        ? layout
        : layout.withCounts(i ->
            layout
                .tables()
                .get(i)
                .counts()
                .withRowsAtMost(
                    slices.get(i).rows().count(),
                    mostRows(lookupsPerRow(slices.get(i), tables), limits)));
  }

  public List<TableSlice> slices() {
    return slices;
  }

  public PartLayout layout() {
    return layout;
  }

  public List<Paging> pagings() {
    return pagings;
  }

  public List<Integer> tablesOf(int tableIndex) {
    return tablesOfSlice.get(tableIndex);
  }

  public boolean isJoined(int part) {
    return !tablesOf(layout.part(part).tableIndex()).isEmpty();
  }

  /** Whether the keys of a joined slice depend on a file of weights. */
  public boolean needsWeights() {
    return IntStream.range(0, tablesOfSlice.size())
        .anyMatch(tableIndex ->
            !tablesOf(tableIndex).isEmpty()
                && !slices.get(tableIndex).table().footprint().weights().isEmpty());
  }

  /** The number of the table that a group belongs to. */
  public int tableOf(long group) {
    int table = pagings.size() - 1;
    while (pagings.get(table).firstGroup() > group) {
      table--;
    }
    return table;
  }

  /** Whether a page could arrive in more fragments than a joined group may hold. */
  public boolean needsMergedPages() {
    return pagings.stream().anyMatch(paging -> paging.table().runs() > limits.values());
  }

  /** An upper bound on the bytes of all pages, requests and answers together. */
  public double shuffledBytes() {
    return shuffledBytes;
  }

  private static Map<MappingTable, Long> lookupsPerRow(
      TableSlice slice, List<MappingTable> tables) {
    if (tables.isEmpty()) {
      return new HashMap<>();
    }
    Map<MappingTable, Long> lookups = new HashMap<>(slice.table().footprint().lookupsPerRow());
    lookups.keySet().retainAll(new HashSet<>(tables));
    return lookups;
  }

  /** The most rows whose answers surely fit, and at least one. */
  private static long mostRows(Map<MappingTable, Long> lookupsPerRow, Limits limits) {
    long rows = 0;
    for (long bit = 1L << 62; bit > 0; bit >>= 1) {
      double more = (double) (rows | bit);
      double bytes =
          lookupsPerRow.entrySet().stream()
              .mapToDouble(use -> use.getKey().bytesOf((long) (more * use.getValue())))
              .sum();
      rows |= bytes <= limits.partBytes() ? bit : 0;
    }
    return Math.max(1, rows);
  }
}
