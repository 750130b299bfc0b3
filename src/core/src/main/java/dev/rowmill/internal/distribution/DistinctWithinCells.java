package dev.rowmill.internal.distribution;

import dev.rowmill.internal.entry.KeySet;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;

/**
 * Has another sampler pick the keys of maps, and draws again where a map has one already. Not
 * thread-safe.
 */
public final class DistinctWithinCells implements KeySampler {
  /**
   * A steep distribution would take too long to find its rare keys, so after these draws any key
   * will do.
   */
  private static final int DRAWS = 32;

  private final KeySampler sampler;
  private final long cardinality;
  private final int[] offsets;
  private final KeySet taken = new KeySet();
  private final long[] row = new long[1];
  private final long[] key = new long[1];

  /** Cell i has the keys from {@code offsets[i]} to {@code offsets[i + 1]}. */
  public DistinctWithinCells(KeySampler sampler, long cardinality, int[] offsets) {
    this.sampler = sampler;
    this.cardinality = cardinality;
    this.offsets = offsets;
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    sampler.sample(bits, rows, keys, count);
    for (int cell = 0; offsets[cell] < count; cell++) {
      taken.clear();
      for (int i = offsets[cell]; i < offsets[cell + 1]; i++) {
        row[0] = rows[i];
        for (int draw = 0; !taken.add(keys[i]); draw++) {
          row[0] = RandomBits.redraw(row[0]);
          sampler.sample(bits, row, key, 1);
          keys[i] = draw < DRAWS ? key[0] : Unsigned.multiplyHigh(row[0], cardinality);
        }
      }
    }
  }
}
