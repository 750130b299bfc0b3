package dev.rowmill.internal.join;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.entry.KeySet;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.plan.PartLayout;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Makes parts' requests: each is the part's number in four bytes, and then keys in eight. Not
 * thread-safe.
 */
public final class Requests {
  private final JoinLayout layout;
  private final KeySet[] keysOfTable;
  private final KeyScan scan;

  public Requests(JoinLayout layout, Resources resources) {
    this.layout = layout;
    keysOfTable =
        Stream.generate(KeySet::new).limit(layout.pagings().size()).toArray(KeySet[]::new);
    scan = new KeyScan(layout, resources, this::add);
  }

  /**
   * A part that needs no key still asks each table's first page, so that an answer has it written.
   */
  public void send(int number, BiConsumer<Long, byte[]> toGroup) {
    PartLayout.Part part = layout.layout().part(number);
    scan.scan(part.tableIndex(), part.rows());
    for (int table : layout.tablesOf(part.tableIndex())) {
      JoinLayout.Paging paging = layout.pagings().get(table);
      int pages = paging.pages();
      int[] ends = new int[pages];
      Arrays.fill(ends, Integer.BYTES);
      keysOfTable[table].forEach(key -> ends[(int) (key % pages)] += Long.BYTES);
      byte[][] requests = Arrays.stream(ends).mapToObj(byte[]::new).toArray(byte[][]::new);
      keysOfTable[table].forEach(key -> {
        int page = (int) (key % pages);
        ends[page] -= Long.BYTES;
        Words.put(requests[page], ends[page], key);
      });
      keysOfTable[table].clear();
      for (int page = 0; page < pages; page++) {
        if (page == 0 || requests[page].length > Integer.BYTES) {
          Words.putInt(requests[page], 0, number);
          toGroup.accept(paging.group(number % paging.salts(), page), requests[page]);
        }
      }
    }
  }

  private void add(int table, long[] keys, int count) {
    KeySet set = keysOfTable[table];
    for (int i = 0; i < count; i++) {
      set.add(keys[i]);
    }
  }
}
