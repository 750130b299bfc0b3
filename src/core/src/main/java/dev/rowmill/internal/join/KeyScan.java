package dev.rowmill.internal.join;

import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.RowRange;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the keys that rows look up in the joined tables, without making a value. Not
 * thread-safe.
 */
final class KeyScan {
  /** Takes keys of the table of that number. */
  interface Listener {
    void accept(int table, long[] keys, int count);
  }

  private final JoinLayout layout;
  private final Resources resources;
  private final Map<MappingTable, Lookup> listeners = new HashMap<>();
  private int tableIndex = -1;
  private @Nullable Batch batch;

  KeyScan(JoinLayout layout, Resources resources, Listener listener) {
    this.layout = layout;
    this.resources = resources;
    for (int i = 0; i < layout.pagings().size(); i++) {
      int table = i;
      listeners.put(
          layout.pagings().get(i).table(),
          (keys, count, unusedVector) -> listener.accept(table, keys, count));
    }
  }

  void scan(int ofSlice, RowRange rows) {
    if (batch == null || tableIndex != ofSlice) {
      tableIndex = ofSlice;
      batch =
          new TableGenerator(layout.slices().get(tableIndex), resources, listeners, Map.of())
              .newKeyBatch();
    }
    for (long row = rows.from(); row < rows.to(); ) {
      row += batch.fill(row, rows.to());
    }
  }
}
