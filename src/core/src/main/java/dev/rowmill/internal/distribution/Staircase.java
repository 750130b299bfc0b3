package dev.rowmill.internal.distribution;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A distribution as steps: runs of keys that each have a weight, which their keys share equally.
 */
public final class Staircase {
  /**
   * Zipf's steps are this many to an octave, so a key's weight is within 0.4% of its own at
   * exponent 1.
   */
  private static final int ZIPF_STEPS_PER_OCTAVE = 128;

  /** Where each step starts, and where the last ends; null if every key is a step. */
  private final long @Nullable [] edges;

  private final double[] weights;

  Staircase(long @Nullable [] edges, double[] weights) {
    this.edges = edges;
    this.weights = weights;
  }

  static Staircase ofKeys(double[] weights) {
    return new Staircase(null, weights);
  }

  public static Staircase of(
      Distribution.Drawn drawn, long cardinality, Domain.@Nullable Ordered range) {
    if (drawn instanceof Distribution.Weighted weighted) {
      if (weighted.weights().size() != cardinality) {
        throw new BadRequestException(
            String.format(
                Locale.ROOT,
                "there are %,d weights for %,d values",
                weighted.weights().size(),
                cardinality));
      }
      return ofKeys(weighted.weights().stream().mapToDouble(weight -> weight).toArray());
    }
    return DistributionType.of(drawn)
        .orElseThrow(() -> new BadRequestException("weights by name need a file of CSV"))
        .staircase(drawn, cardinality, range);
  }

  static Staircase hotspot(long cardinality, Distribution.Hotspot hotspot) {
    Checks.range("the number of hot keys", hotspot.keys(), 1, cardinality - 1);
    return new Staircase(
        new long[] {0, hotspot.keys(), cardinality},
        new double[] {hotspot.share(), 1 - hotspot.share()});
  }

  /** The shares of up to that many of the likeliest keys, in falling order. */
  public double[] greatestShares(int ranks) {
    double total = Arrays.stream(weights).sum();
    return IntStream.range(0, weights.length)
        .boxed()
        .sorted(Comparator.comparingDouble(step -> -weights[step] / width(step)))
        .flatMap(step ->
            Collections.nCopies(
                (int) Math.min(ranks, width(step)), weights[step] / width(step) / total)
                .stream())
        .limit(ranks)
        .mapToDouble(share -> share)
        .toArray();
  }

  /** The share of the keys before this one. */
  public double shareBelow(long key) {
    return IntStream.range(0, weights.length)
            .filter(step -> firstKey(step) < key)
            .mapToDouble(
                step -> weights[step] * Math.min(1, (double) (key - firstKey(step)) / width(step)))
            .sum()
        / Arrays.stream(weights).sum();
  }

  /** Whether a sorted column has keys in it that a double cannot tell apart. */
  public boolean hasVastStep() {
    return IntStream.range(0, weights.length)
        .anyMatch(step -> width(step) > QuantileSampler.EXACT_KEYS);
  }

  double[] weights() {
    return weights;
  }

  /** The weight before each step, and that of all. */
  double[] sums() {
    double[] sums = new double[weights.length + 1];
    for (int step = 0; step < weights.length; step++) {
      sums[step + 1] = sums[step] + weights[step];
    }
    return sums;
  }

  /** The key at a share of the weight, which is below 1. */
  long keyAt(double share) {
    double[] sums = sums();
    return keyAt(sums, share * sums[weights.length]);
  }

  /** The key below which that much of the weight lies, given the {@link #sums}. */
  long keyAt(double[] sums, double sum) {
    int step = 0;
    for (int left = weights.length; left > 1; left -= left / 2) {
      step += sums[step + left / 2] <= sum ? left / 2 : 0;
    }
    return firstKey(step)
        + Math.min(
            width(step) - 1, (long) ((sum - sums[step]) / weights[step] * (double) width(step)));
  }

  boolean hasSingleKeys() {
    return edges == null;
  }

  long firstKey(int step) {
    return edges == null ? step : edges[step];
  }

  long width(int step) {
    return firstKey(step + 1) - firstKey(step);
  }

  static Staircase zipf(long cardinality, double exponent) {
    LongStream.Builder starts = LongStream.builder();
    for (long key = 0;
        key < cardinality;
        key += Math.min(cardinality - key, Math.max(1, key / ZIPF_STEPS_PER_OCTAVE))) {
      starts.add(key);
    }
    long[] edges = starts.add(cardinality).build().toArray();
    double[] weights = new double[edges.length - 1];
    for (int step = 0; step < weights.length; step++) {
      long width = edges[step + 1] - edges[step];
      weights[step] = width / StrictMath.pow(edges[step] + (width + 1) / 2.0, exponent);
    }
    return new Staircase(edges, weights);
  }
}
