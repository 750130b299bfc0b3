package dev.rowmill.internal.mapping;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.input.IndexedValues;
import dev.rowmill.internal.input.ValueFile;
import dev.rowmill.internal.storage.IoErrors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Stands in for a file's table where rows are only measured: the table itself if it is small, and
 * else its start.
 */
public final class SampledTable implements Lookup {
  private static final int CHUNKS = 8;

  private final EntryIndex sample;
  private final long size;

  public SampledTable(IndexedValues domain) {
    boolean whole = domain.file().chunks().size() <= CHUNKS;
    EntryBlock block = new EntryBlock();
    long[] count = {0};
    try {
      for (int chunks = CHUNKS; count[0] == 0; chunks *= 2) {
        ValueFile.of(domain)
            .readHead(
                chunks,
                (key, bytes, from, length) -> {
                  block.accept(whole ? key : count[0], bytes, from, length);
                  count[0]++;
                });
      }
    } catch (IOException e) {
      throw IoErrors.cannotRead(domain.file().location(), e);
    }
    sample = EntryIndex.ofWholeTable(List.of(block.take()));
    size = count[0];
  }

  @Override
  public void fill(long[] keys, int count, ScalarVector vector) {
    sample.fill(Arrays.stream(keys, 0, count).map(key -> key % size).toArray(), count, vector);
  }
}
