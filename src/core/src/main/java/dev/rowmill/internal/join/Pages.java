package dev.rowmill.internal.join;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntryIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The tables' side of the join: dealing a run of entries to its pages, and answering requests from
 * a page.
 */
public final class Pages {
  private Pages() {}

  /** Gives each group of the table its fragment of a run, if that has any entry for it. */
  public static void deal(
      JoinLayout layout, int table, int run, WantedKeys wanted, BiConsumer<Long, byte[]> toGroup)
      throws IOException {
    JoinLayout.Paging paging = layout.pagings().get(table);
    int pages = paging.pages();
    @Nullable EntryBlock[] fragments = new EntryBlock[pages];
    paging
        .table()
        .read(
            run,
            wanted.of(table),
            (key, bytes, from, length) -> {
              int page = (int) (key % pages);
              EntryBlock fragment = fragments[page];
              if (fragment == null) {
                fragments[page] = fragment = new EntryBlock();
              }
              fragment.accept(key, bytes, from, length);
            });
    for (int page = 0; page < pages; page++) {
      EntryBlock fragment = fragments[page];
      if (fragment != null) {
        byte[] block = fragment.take();
        fragments[page] = null;
        for (int salt = 0; salt < paging.salts(); salt++) {
          toGroup.accept(paging.group(salt, page), block);
        }
      }
    }
  }

  public static byte[] merge(Iterable<byte[]> fragments) {
    EntryBlock page = new EntryBlock();
    fragments.forEach(fragment -> EntryBlock.forEach(fragment, page));
    return page.take();
  }

  /**
   * Gives each request's part a block with the entries that it asked for. A key with no entry, or
   * two, is an error.
   */
  public static void answer(
      Iterable<byte[]> fragments, Iterable<byte[]> requests, BiConsumer<Integer, byte[]> toPart) {
    List<byte[]> blocks = new ArrayList<>();
    fragments.forEach(blocks::add);
    EntryIndex page = EntryIndex.ofSomeKeys(blocks);
    EntryBlock answer = new EntryBlock();
    for (byte[] request : requests) {
      for (int at = Integer.BYTES; at < request.length; at += Long.BYTES) {
        page.read(Words.get(request, at), answer);
      }
      toPart.accept(Words.getInt(request, 0), answer.take());
    }
  }
}
