package dev.rowmill.mapping;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses which columns get a mapping table. The choice changes speed and memory, never a value.
 */
public record MappingPlanner(MappingStrategy strategy, long budgetBytes) implements Serializable {
  public static final MappingPlanner DEFAULT =
      new MappingPlanner(MappingStrategy.AUTO, 512_000_000);

  public static final long MAX_BUDGET_BYTES = 1_000_000_000_000L;

  /** A lookup beats computing while the tables together stay in the processor's cache. */
  private static final long CACHE_BYTES = 4 << 20;

  /** Below this many rows, starting the steps that build tables takes longer than they save. */
  private static final long MIN_ROWS = 30_000_000;

  public MappingPlanner {
    BadRequestException.checkRange("the mapping memory in bytes", budgetBytes, 0, MAX_BUDGET_BYTES);
  }

  public List<MappingTable> choose(Selection selection) {
    List<MappingTable> candidates = new ArrayList<>();
    for (Column column : selection.table().columns()) {
      Values values = column.values();
      while (values instanceof Values.Nested nested) {
        values = nested.element();
      }
      if (values instanceof Values.Keyed keyed && !(keyed.domain() instanceof Domain.Integers)) {
        candidates.add(new MappingTable(column.name(), keyed.domain()));
      }
    }
    return switch (strategy) {
      case COMPUTED -> List.of();
      case SIDE_INPUT -> allOrRefuse(candidates);
      case AUTO -> selection.rows().count() < MIN_ROWS ? List.of() : smallestThatFit(candidates);
    };
  }

  private List<MappingTable> allOrRefuse(List<MappingTable> tables) {
    double bytes = tables.stream().mapToDouble(MappingTable::bytes).sum();
    if (bytes > budgetBytes) {
      MappingTable largest =
          Collections.max(tables, Comparator.comparingDouble(MappingTable::bytes));
      throw new BadRequestException(
          "the mapping tables need %s (the largest is that of %s), but the mapping memory is %s"
              .formatted(
                  Quantities.formatBytes(bytes),
                  largest.column(),
                  Quantities.formatBytes((double) budgetBytes)));
    }
    return tables;
  }

  private List<MappingTable> smallestThatFit(List<MappingTable> tables) {
    List<MappingTable> chosen = new ArrayList<>();
    double room = (double) Math.min(budgetBytes, CACHE_BYTES);
    for (MappingTable table :
        tables.stream().sorted(Comparator.comparingDouble(MappingTable::bytes)).toList()) {
      room -= table.bytes();
      if (room >= 0) {
        chosen.add(table);
      }
    }
    return chosen;
  }
}
