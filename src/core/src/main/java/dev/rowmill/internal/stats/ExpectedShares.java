package dev.rowmill.internal.stats;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.Keys;
import dev.rowmill.internal.distribution.Staircase;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shares that a column's distribution is meant to give its values, for a plot beside the
 * counted ones.
 */
public final class ExpectedShares {
  private final Distribution.Drawn drawn;
  private final Domain.@Nullable Ordered range;
  private final long keys;

  private ExpectedShares(Distribution.Drawn drawn, Domain.@Nullable Ordered range, long keys) {
    this.drawn = drawn;
    this.range = range;
    this.keys = keys;
  }

  /** A column's shares; empty if it is derived, or they are not the distribution's alone. */
  public static Optional<ExpectedShares> of(BoundColumn column) {
    Keys picked = column.keys();
    if (picked == null || picked.generations() > 0) {
      return Optional.empty();
    }
    Distribution how = picked.distribution();
    KeySpace space = picked.space();
    boolean isBlurred =
        how instanceof Distribution.Covering
            || (how.isShuffled() && how.draws().orElseThrow() instanceof Distribution.Curve);
    return (how instanceof Distribution.Unique
            ? Optional.<Distribution.Drawn>of(new Distribution.Uniform())
            : how.draws())
        .filter(drawn -> !isBlurred && !(drawn instanceof Distribution.WeightedByFile))
        .map(drawn -> new ExpectedShares(drawn, space.range(), Math.max(1, space.used())));
  }

  /** Whether it is about which values are frequent, rather than about where they lie. */
  public boolean isByRank() {
    return range == null
        || !(drawn instanceof Distribution.Uniform
            || drawn instanceof Distribution.Curve
            || drawn instanceof Distribution.Calendar
            || drawn instanceof Distribution.Quantiles);
  }

  /** The shares of the most frequent keys, in falling order. */
  public double[] sharesByRank(int ranks) {
    return Staircase.of(drawn, keys, range).greatestShares(ranks);
  }

  /** The share of each bin, for a distribution that is not {@link #isByRank}. */
  public double[] sharesOf(Bins bins) {
    Domain.Ordered values = requireNonNull(range);
    Staircase steps = Staircase.of(drawn, keys, values);
    double spacing = values.max().subtract(values.min()).doubleValue() / Math.max(1, keys - 1);
    IntToDoubleFunction below =
        edge ->
            edge == 0
                ? 0
                : edge == bins.count()
                    ? 1
                    : steps.shareBelow(
                        values instanceof Domain.Logarithmic logarithmic
                            ? logarithmic.keyOf(bins.edge(edge))
                            : (long)
                                Math.ceil(
                                    (bins.edge(edge) - values.min().doubleValue()) / spacing));
    return IntStream.range(0, bins.count())
        .mapToDouble(bin -> below.applyAsDouble(bin + 1) - below.applyAsDouble(bin))
        .toArray();
  }
}
