package dev.rowmill.internal.join;

import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.spec.Selection;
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

  private final Division division;
  private final Limits limits;
  private final List<Paging> pagings = new ArrayList<>();

  /** For each share, the numbers of the tables that it is joined to. */
  private final List<List<Integer>> tablesOfShare = new ArrayList<>();

  private double shuffledBytes;

  /** The division must be one that {@link #fit} gave, or a finer one. */
  public JoinLayout(Division division, List<MappingTable> tables, Limits limits) {
    this.division = division;
    this.limits = limits;
    List<Map<MappingTable, Long>> uses =
        division.selections().stream().map(selection -> lookupsPerRow(selection, tables)).toList();
    uses.forEach(
        use ->
            tablesOfShare.add(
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
        Division.Share share = division.shares().get(i);
        double ofShare = (double) uses.get(i).getOrDefault(table, 0L) * share.rows().count();
        lookups += ofShare;
        answerBytes +=
            share.cut().parts() * table.bytesOf((long) Math.ceil(ofShare / share.cut().parts()));
        requests += uses.get(i).containsKey(table) ? share.cut().parts() : 0;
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

  /** Cuts shares finer where a part's answers could pass their limit. */
  public static Division fit(Division division, List<MappingTable> tables, Limits limits) {
    return tables.isEmpty()
        ? division
        : division.recut(
            share -> {
              Selection selection = division.selection(share);
              return division
                  .shares()
                  .get(share)
                  .cut()
                  .withRowsAtMost(
                      selection.rows().count(), mostRows(lookupsPerRow(selection, tables), limits));
            });
  }

  public Division division() {
    return division;
  }

  public List<Paging> pagings() {
    return pagings;
  }

  public List<Integer> tablesOf(int share) {
    return tablesOfShare.get(share);
  }

  public boolean isJoined(int part) {
    return !tablesOf(division.part(part).share()).isEmpty();
  }

  /** Whether the keys of a joined share depend on a file of weights. */
  public boolean needsWeights() {
    return IntStream.range(0, tablesOfShare.size())
        .anyMatch(
            share ->
                !tablesOf(share).isEmpty()
                    && !new TableGenerator(division.selection(share)).uses().weights().isEmpty());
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

  /** At least the bytes of all pages, requests and answers together. */
  public double shuffledBytes() {
    return shuffledBytes;
  }

  private static Map<MappingTable, Long> lookupsPerRow(
      Selection selection, List<MappingTable> tables) {
    if (tables.isEmpty()) {
      return Map.of();
    }
    Map<MappingTable, Long> lookups =
        new HashMap<>(new TableGenerator(selection).uses().lookupsPerRow());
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
