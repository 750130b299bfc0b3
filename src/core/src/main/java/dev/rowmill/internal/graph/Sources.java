package dev.rowmill.internal.graph;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.mapping.MappingTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where compiled nodes get what they do not compute.
 *
 * @param joined the answers of a join, for the tables that are not held
 */
public record Sources(
    Resources resources,
    Map<MappingTable, ? extends Lookup> joined,
    Map<IndexedLines, LineReader> readers) {
  Sources(Resources resources) {
    this(resources, Map.of(), Map.of());
  }

  public boolean joinsAnyOf(Footprint footprint) {
    return footprint.lookupsPerRow().keySet().stream().anyMatch(joined::containsKey);
  }

  @Nullable Lookup lookup(MappingTable table) {
    return joined.containsKey(table) ? joined.get(table) : resources.tables().get(table);
  }
}
