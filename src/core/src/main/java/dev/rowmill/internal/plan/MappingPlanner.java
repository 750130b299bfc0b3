package dev.rowmill.internal.plan;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.MappingStrategy;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Chooses each column's strategy. The choice changes speed and memory, never a value. */
public record MappingPlanner(MappingStrategy strategy, long budgetBytes) implements Serializable {
  public static final MappingPlanner DEFAULT =
      new MappingPlanner(MappingStrategy.AUTO, 512_000_000);
  public static final long MAX_BUDGET_BYTES = 1_000_000_000_000L;

  /** A join goes through every key of its table, and this takes days on a large cluster. */
  private static final double MAX_JOINED_BYTES = 1e14;

  /** The alias table of a weight, with what it takes to build. */
  private static final int SAMPLER_BYTES_PER_WEIGHT = 48;

  public MappingPlanner {
    Checks.range("the mapping memory in bytes", budgetBytes, 0, MAX_BUDGET_BYTES);
  }

  /**
   * Plans for all the tables together.
   *
   * @param copies of a held table in one JVM, the engine's own counted
   */
  public Mappings choose(List<TableSlice> tables, int copies) {
    Map<MappingTable, Double> lookups = new LinkedHashMap<>();
    Set<MappingTable> weights = new LinkedHashSet<>();
    for (TableSlice slice : tables) {
      Footprint uses = slice.table().footprint();
      uses.lookupsPerRow()
          .forEach((table, perRow) ->
              lookups.merge(table, (double) perRow * slice.rows().count(), Double::sum));
      weights.addAll(uses.weights());
    }
    ToDoubleFunction<MappingTable> memory = table -> memory(table, copies, weights.contains(table));
    List<MappingTable> open =
        lookups.keySet().stream().filter(table -> !weights.contains(table)).toList();
    List<MappingTable> held = new ArrayList<>(weights);
    List<MappingTable> joined = new ArrayList<>();
    switch (strategy) {
      case SIDE_INPUT -> held.addAll(open);
      case JOIN -> joined.addAll(open);
      case COMPUTED ->
          open.stream()
              .filter(FileTable.class::isInstance)
              .findFirst()
              .ifPresent(table -> {
                throw new BadRequestException(
                    "the values of " + table.name() + " cannot be computed");
              });
      case AUTO -> {
        double room = budgetBytes - weights.stream().mapToDouble(memory).sum();
        // Files come first, since for them the other way is a join.
        for (MappingTable table :
            open.stream()
                .sorted(
                    Comparator.comparing((MappingTable table) -> !(table instanceof FileTable))
                        .thenComparingDouble(memory))
                .toList()) {
          boolean pays =
              (table instanceof FileTable)
                  || (table.isFaked() && lookups.getOrDefault(table, 0.0) >= table.cardinality());
          if (pays && memory.applyAsDouble(table) <= room) {
            held.add(table);
            room -= memory.applyAsDouble(table);
          } else if ((table instanceof FileTable)) {
            joined.add(table);
          }
        }
      }
    }
    checkFit(held, memory, (double) budgetBytes, "the mapping memory is");
    checkFit(joined, MappingTable::bytes, MAX_JOINED_BYTES, "the limit of a join is");
    return new Mappings(List.copyOf(held), List.copyOf(joined));
  }

  /** In words, what a plan of this planner does with a table, and why. */
  public String explain(MappingTable table, Mappings plan, int copies, boolean ofWeights) {
    String memory = Quantities.formatBytes(memory(table, copies, ofWeights));
    String budget = Quantities.formatBytes((double) budgetBytes);
    boolean asked = strategy != MappingStrategy.AUTO;
    if (plan.held().contains(table)) {
      return "side input, "
          + memory
          + ": "
          + (ofWeights
              ? "weights and words are always held"
              : asked ? "as asked" : "fits in " + budget);
    }
    if (plan.joined().contains(table)) {
      return "join, of "
          + Quantities.formatBytes(table.bytes())
          + ": "
          + (asked ? "as asked" : "no room for it in " + budget);
    }
    return "computed: "
        + (asked
            ? "as asked"
            : table.isFaked()
                ? "a table would be too large, or too seldom read"
                : "needs no table");
  }

  private double memory(MappingTable table, int copies, boolean ofWeights) {
    long entries = table.cardinality();
    return entries > EntryIndex.MAX_ENTRIES && strategy == MappingStrategy.AUTO
        ? Double.POSITIVE_INFINITY
        : table.bytes() * copies
            + (double) entries
                * (EntryIndex.BYTES_PER_ENTRY + (ofWeights ? SAMPLER_BYTES_PER_WEIGHT : 0));
  }

  private static void checkFit(
      List<MappingTable> tables,
      ToDoubleFunction<MappingTable> size,
      double limit,
      String limitIs) {
    double bytes = tables.stream().mapToDouble(size).sum();
    if (bytes > limit) {
      throw new BadRequestException(
          "the mapping tables need %s (the largest is that of %s), but %s %s"
              .formatted(
                  Quantities.formatBytes(bytes),
                  Collections.max(tables, Comparator.comparingDouble(size)).name(),
                  limitIs,
                  Quantities.formatBytes(limit)));
    }
  }
}
