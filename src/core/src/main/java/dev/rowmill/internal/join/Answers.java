package dev.rowmill.internal.join;

import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.mapping.MappingTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers of the part at hand, as lookups that stay the same from part to part. Not
 * thread-safe.
 */
public final class Answers {
  private final List<List<byte[]>> blocks = new ArrayList<>();
  private final @Nullable EntryIndex[] indexes;
  private final Map<MappingTable, Lookup> lookups = new HashMap<>();

  public Answers(JoinLayout layout) {
    indexes = new EntryIndex[layout.pagings().size()];
    for (JoinLayout.Paging paging : layout.pagings()) {
      int table = blocks.size();
      blocks.add(new ArrayList<>());
      lookups.put(paging.table(), (keys, count, vector) -> index(table).fill(keys, count, vector));
    }
  }

  public Map<MappingTable, Lookup> lookups() {
    return lookups;
  }

  public void add(int table, byte[] block) {
    blocks.get(table).add(block);
  }

  public void clear() {
    blocks.forEach(List::clear);
    Arrays.fill(indexes, null);
  }

  private EntryIndex index(int table) {
    EntryIndex index = indexes[table];
    if (index == null) {
      indexes[table] = index = EntryIndex.ofSomeKeys(blocks.get(table));
    }
    return index;
  }
}
