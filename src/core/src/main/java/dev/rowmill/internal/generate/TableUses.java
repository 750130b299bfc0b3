package dev.rowmill.internal.generate;

import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Domain;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The mapping tables that a table's rows could take values from, and those that hold their weights.
 */
public final class TableUses {
  private final Map<MappingTable, Long> lookupsPerRow = new LinkedHashMap<>();
  private final Set<MappingTable> weights = new LinkedHashSet<>();

  /**
   * For each file, and each synthetic domain of strings, floats or doubles, the most keys that a
   * row looks up.
   */
  public Map<MappingTable, Long> lookupsPerRow() {
    return lookupsPerRow;
  }

  public Set<MappingTable> weights() {
    return weights;
  }

  /** The files among them all. */
  Stream<Domain.Loaded> files() {
    return Stream.concat(lookupsPerRow.keySet().stream(), weights.stream())
        .filter(MappingTable::isLoaded)
        .map(table -> (Domain.Loaded) table.domain())
        .distinct();
  }
}
