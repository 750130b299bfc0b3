package dev.rowmill.internal.join;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.mapping.MappingTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Makes a few rows exactly, without holding any table: it looks up their keys in the files, as a
 * join would.
 */
public final class PreviewGenerator {
  private PreviewGenerator() {}

  /** A generator for the slice's rows alone. Only weights are held whole. */
  public static TableGenerator of(TableSlice slice) {
    Footprint uses = slice.table().footprint();
    Resources weights = Resources.holding(uses.weights());
    Map<MappingTable, Set<Long>> wanted = new HashMap<>();
    Map<MappingTable, Lookup> lookups = new HashMap<>();
    for (MappingTable table : uses.lookupsPerRow().keySet()) {
      if (table instanceof FileTable) {
        Set<Long> keys = wanted.computeIfAbsent(table, unused -> new HashSet<>());
        lookups.put(
            table, (asked, count, vector) -> Arrays.stream(asked, 0, count).forEach(keys::add));
      }
    }
    Batch keys = new TableGenerator(slice, weights, lookups, Map.of()).newKeyBatch();
    for (long row = slice.rows().from(); row < slice.rows().to(); ) {
      row += keys.fill(row, slice.rows().to());
    }
    wanted.forEach((table, asked) -> lookups.put(table, table.build(asked::contains)));
    return new TableGenerator(slice, weights, lookups, Map.of());
  }
}
