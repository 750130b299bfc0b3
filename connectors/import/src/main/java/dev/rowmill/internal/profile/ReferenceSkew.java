package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftColumn;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How the rows of a foreign key spread over their parents: as many parents get any, and the ten
 * busiest get their shares.
 */
final class ReferenceSkew {
  private static final int TOP = 10;
  private static final double STEEPEST = 3;

  /** The most by which one of those shares may be off, as a part of itself. */
  private static final double TOLERANCE = 0.07;

  private final ForeignKey key;
  private final Profile profile;
  private final long parents;
  private final double rows;
  private final long used;
  private final double[] top;

  ReferenceSkew(ForeignKey key) {
    this.key = key;
    profile = key.child().profile();
    parents = key.parent().profile().rows();
    rows = (double) profile.filled() * (1 - key.orphans());
    used =
        Math.max(
            1,
            Math.min(
                parents,
                Math.round(
                    (double) profile.distinct() - (double) profile.filled() * key.orphans())));
    top =
        profile.frequent().stream()
            .limit(TOP)
            .mapToDouble(value -> (double) value.count() / (double) profile.sampled())
            .toArray();
  }

  /**
   * Adds the keys to those of the reference. A small parent whose shares follow no rule gets a
   * weight for each row, and so a fixed count.
   */
  DraftColumn addTo(DraftColumn keys, boolean isClustered, Runnable fixParent) {
    if (profile.isUnique()
        && key.orphans() == 0
        && (key.child().isUnique() || rows * rows > 20.0 * (double) parents)) {
      return keys.with("unique", true);
    }
    double mean = (double) profile.sampled() / (double) used;
    boolean isEven = top[0] * (double) profile.sampled() <= mean + 5 * Math.sqrt(mean) + 3;
    double free = isEven ? 0 : exponent(parents, 0);
    boolean isMet = Math.abs(seen(free) / (double) used - 1) <= 2 * Cardinalities.TOLERANCE;
    boolean covers = !isMet && !isClustered && rows > 1.05 * (double) used;
    double exponent = isEven || !covers ? free : exponent(used, (double) used / rows);
    boolean isPoor =
        !isEven
            && error(exponent, covers ? used : parents, covers ? (double) used / rows : 0)
                > TOLERANCE;
    boolean isScattered = !profile.frequent().get(0).value().equals(key.parent().profile().min());
    int hot = hotKeys();
    if (isPoor && hot > 0) {
      return keys.with(
              "distribution",
              DraftColumn.of(
                  "type",
                  "hotspot",
                  "keys",
                  hot,
                  "share",
                  DraftColumn.percent(profile.shareOf(profile.frequent().subList(0, hot)), 3)))
          .withIf(isScattered || isClustered, isClustered ? "clustered" : "shuffle", true);
    }
    if (isPoor && parents <= Profile.MOST_LISTED) {
      fixParent.run();
      List<Long> weights =
          LongStream.range(0, parents)
              .mapToObj(
                  i -> i < profile.frequent().size() ? profile.frequent().get((int) i).count() : 0L)
              .toList();
      return keys.with("weights", weights).withIf(isClustered, "clustered", true);
    }
    return keys.withIf(
            exponent > 0,
            "distribution",
            DraftColumn.of(
                "type", "zipf", "exponent", BigDecimal.valueOf(Math.round(100 * exponent), 2)))
        .withIf(exponent > 0 && isScattered && !isClustered, "shuffle", true)
        .withIf(isClustered, "clustered", true)
        .withIf(covers, "cover", true)
        .withIf(
            covers && used < parents,
            "unused",
            DraftColumn.percent(
                1 - (double) used / (double) parents, 100 * used < parents ? 7 : 4));
  }

  /** How many keys are about equally hot and far above all others; or 0. */
  private int hotKeys() {
    List<Profile.Frequent> all = profile.frequent();
    return IntStream.range(1, all.size())
        .filter(i ->
            all.get(i - 1).count() > 3 * all.get(i).count()
                && all.get(0).count() < 1.5 * all.get(i - 1).count())
        .findFirst()
        .orElse(0);
  }

  /** {@code covering} is the share of the rows that are dealt out evenly first. */
  private double exponent(long keys, double covering) {
    return IntStream.rangeClosed(0, (int) (100 * STEEPEST))
        .mapToObj(step -> step / 100.0)
        .min(Comparator.comparingDouble(exponent -> error(exponent, keys, covering)))
        .orElseThrow();
  }

  private double error(double exponent, long keys, double covering) {
    double total = sum(keys, rank -> Math.pow(rank, -exponent));
    return IntStream.range(0, top.length)
        .mapToDouble(i ->
            Math.abs(
                (covering / (double) keys + (1 - covering) * Math.pow(i + 1, -exponent) / total)
                        / top[i]
                    - 1))
        .max()
        .orElse(0);
  }

  private double seen(double exponent) {
    double total = sum(parents, rank -> Math.pow(rank, -exponent));
    return sum(parents, rank -> -Math.expm1(-rows * Math.pow(rank, -exponent) / total));
  }

  /** Over the ranks from 1, in steps that grow by a fiftieth. */
  private static double sum(long ranks, DoubleUnaryOperator term) {
    double sum = 0;
    for (long rank = 1; rank <= ranks; ) {
      long width = Math.min(ranks - rank + 1, Math.max(1, rank / 50));
      sum += (double) width * term.applyAsDouble((double) rank + (double) (width - 1) / 2);
      rank += width;
    }
    return sum;
  }
}
