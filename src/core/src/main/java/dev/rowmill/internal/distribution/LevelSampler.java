package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;

/**
 * Picks among a few keys of a distribution: another sampler picks one of some equal slices of its
 * weight, and the key is that slice's middle.
 */
final class LevelSampler implements KeySampler {
  private final Staircase staircase;
  private final double[] sums;
  private final KeySampler slices;
  private final double sliceWeight;

  LevelSampler(Staircase staircase, KeySampler slices, long count) {
    this.staircase = staircase;
    this.slices = slices;
    sums = staircase.sums();
    sliceWeight = sums[sums.length - 1] / (double) count;
  }

  @Override
  public void sample(RandomBits bits, long[] rows, long[] keys, int count) {
    slices.sample(bits, rows, keys, count);
    for (int i = 0; i < count; i++) {
      keys[i] = staircase.keyAt(sums, ((double) keys[i] + 0.5) * sliceWeight);
    }
  }
}
