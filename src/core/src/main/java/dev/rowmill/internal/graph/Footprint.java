package dev.rowmill.internal.graph;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Table;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What it takes to make a row of some nodes: memory, steps and mapping tables. A node that is
 * shared counts once.
 */
public final class Footprint {
  private static final int MAX_STEPS = 1_000_000;
  private static final long MAX_ROW_BYTES = 2 * Table.MAX_ROW_BYTES;
  private static final long MAX_LOOKUPS = 1L << 40;
  private static final int MAX_BATCH_ROWS = 1024;

  /** A batch and its encoding should stay in a core's cache. */
  private static final int BATCH_BYTES = 256 << 10;

  /** With fewer rows, going from column to column costs more than the cache saves. */
  private static final int MIN_BATCH_ROWS = 128;

  private static final int MAX_BATCH_BYTES = 4 << 20;

  private final Set<Node> counted = new LinkedHashSet<>();
  private final Map<MappingTable, Long> lookupsPerRow = new LinkedHashMap<>();
  private final Set<MappingTable> weights = new LinkedHashSet<>();
  private long rowBytes;
  private long steps;
  private boolean mayFail;
  private boolean needsStart;

  /** Refuses nodes that are beyond the limits of a row. */
  public Footprint(Collection<Node> nodes) {
    for (Node root : nodes) {
      root.walk(
          counted::contains,
          node -> {
            counted.add(node);
            node.addTo(this);
            Checks.range("the number of steps that make a row", steps, 0, MAX_STEPS);
            checkRowBytes(rowBytes);
          });
    }
  }

  public static void checkRowBytes(long bytes) {
    Checks.range(
        "the bytes of the widest possible row, with all that it is made from,",
        bytes,
        0,
        MAX_ROW_BYTES);
  }

  /** The nodes that are evaluated at the row's own number. */
  public Set<Node> nodes() {
    return counted;
  }

  /**
   * For each file, and each computed domain of strings, floats or doubles, the most keys that a row
   * looks up.
   */
  public Map<MappingTable, Long> lookupsPerRow() {
    return lookupsPerRow;
  }

  /** The tables that are always held: the weights of a distribution, and vocabularies. */
  public Set<MappingTable> weights() {
    return weights;
  }

  public Stream<MappingTable> tables() {
    return Stream.concat(lookupsPerRow.keySet().stream(), weights.stream()).distinct();
  }

  /** Whether some rows may have no value, as after a division by zero. */
  public boolean mayFail() {
    return mayFail;
  }

  /** The rows that a batch should hold. */
  public int batchRows() {
    long bytes = Math.max(1, rowBytes);
    long fewest = Math.max(1, Math.min(MIN_BATCH_ROWS, MAX_BATCH_BYTES / bytes));
    return (int) Math.max(fewest, Math.min(MAX_BATCH_ROWS, BATCH_BYTES / bytes));
  }

  /** Whether any value comes from a clock. */
  public boolean needsStart() {
    return needsStart;
  }

  public void expectStart() {
    needsStart = true;
  }

  public void expectFailures() {
    mayFail = true;
  }

  long steps() {
    return steps;
  }

  void addStep(long cellBytes) {
    steps++;
    rowBytes += cellBytes;
  }

  void addLookups(MappingTable table, long keys) {
    lookupsPerRow.merge(table, keys, (a, b) -> Math.min(MAX_LOOKUPS, a + b));
  }

  /** Adds the nodes of another frame, which has that many cells for each row. */
  void add(Footprint other, int cells) {
    add(other, cells, cells);
  }

  /**
   * Adds the nodes of a frame that holds some cells for each row at a time, and goes through more.
   */
  void add(Footprint other, int cellsHeld, long cells) {
    steps += other.steps;
    rowBytes += other.rowBytes * cellsHeld;
    addTablesOf(other, cells);
  }

  void addTablesOf(Footprint other, long cells) {
    other.lookupsPerRow.forEach((table, keys) ->
        addLookups(table, (long) Math.min((double) MAX_LOOKUPS, (double) keys * cells)));
    weights.addAll(other.weights);
    mayFail |= other.mayFail;
    needsStart |= other.needsStart;
  }
}
