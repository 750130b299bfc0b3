package dev.rowmill.internal.mapping;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.entry.Lookup;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Computes each value of a costly domain when it is first asked for, and once. Not thread-safe. */
public final class RememberedTable implements Lookup {
  private final VectorSource source;
  private final Map<Long, byte[]> values = new HashMap<>();

  public RememberedTable(ComputedTable table) {
    source = table.source(1);
  }

  @Override
  public void fill(long[] keys, int count, ScalarVector vector) {
    for (int i = 0; i < count; i++) {
      ((TextVector) vector).set(i, values.computeIfAbsent(keys[i], this::compute));
    }
  }

  private byte[] compute(long key) {
    source.fill(new long[] {key}, 1);
    TextVector text = (TextVector) source.vector();
    return Arrays.copyOf(text.bytes(), text.lengths()[0]);
  }
}
