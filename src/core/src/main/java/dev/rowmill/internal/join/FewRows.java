package dev.rowmill.internal.join;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.generate.TableUses;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.Selection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a few rows exactly, without holding any table: it looks up their keys in the files, as a
 * join would.
 */
public final class FewRows {
  private FewRows() {}

  /** A generator for the selection's rows alone. Only weights are held whole. */
  public static TableGenerator generator(Selection selection) {
    TableUses uses = new TableGenerator(selection).uses();
    Resources weights = Resources.holding(List.copyOf(uses.weights()));
    Map<MappingTable, Set<Long>> wanted = new HashMap<>();
    Map<MappingTable, Lookup> lookups = new HashMap<>();
    for (MappingTable table : uses.lookupsPerRow().keySet()) {
      if (table.isLoaded()) {
        Set<Long> keys = wanted.computeIfAbsent(table, unused -> new HashSet<>());
        lookups.put(
            table, (asked, count, vector) -> Arrays.stream(asked, 0, count).forEach(keys::add));
      }
    }
    Batch keys = new TableGenerator(selection, weights, lookups, Map.of()).newKeyBatch();
    for (long row = selection.rows().from(); row < selection.rows().to(); ) {
      row += keys.fill(row, selection.rows().to());
    }
    wanted.forEach((table, asked) -> lookups.put(table, table.build(asked::contains)));
    return new TableGenerator(selection, weights, lookups, Map.of());
  }
}
