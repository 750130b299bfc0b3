package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import org.jspecify.annotations.Nullable;

/** An alias table picks a step, and a second draw one of its keys. */
final class StaircaseSampler implements KeySampler {
  private final AliasTable steps;

  /** The steps; null if every key is one, which frees the weights of a long list. */
  private final @Nullable Staircase staircase;

  StaircaseSampler(Staircase staircase) {
    steps = new AliasTable(staircase.weights());
    this.staircase = staircase.hasSingleKeys() ? null : staircase;
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    bits.fill(rows, keys, count);
    if (staircase == null) {
      for (int i = 0; i < count; i++) {
        keys[i] = steps.pick(keys[i]);
      }
      return;
    }
    // Steps are picked in a loop of their own, so that the cache misses of a long staircase
    // overlap.
    int[] picked = new int[count];
    for (int i = 0; i < count; i++) {
      picked[i] = steps.pick(keys[i]);
    }
    for (int i = 0; i < count; i++) {
      keys[i] = RandomBits.redraw(keys[i]);
    }
    for (int i = 0; i < count; i++) {
      keys[i] =
          staircase.firstKey(picked[i])
              + Unsigned.multiplyHigh(keys[i], staircase.width(picked[i]));
    }
  }
}
