package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.time.Zone;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How rows choose among the keys of a domain. */
public sealed interface Distribution extends Serializable {
  /** Each row draws its key by itself, so this can also be sorted, shuffled or covered. */
  sealed interface Drawn extends Distribution {}

  /** Every key is as likely as the next. */
  record Uniform() implements Drawn {}

  /**
   * A uniform choice, by a reference, among all rows of one of its table's ancestors, where it
   * would otherwise mean the row's own.
   */
  record Free() implements Drawn {}

  /** The chance of key k is proportional to 1 / (k + 1)^exponent. */
  record Zipf(double exponent) implements Drawn {
    public Zipf {
      if (!(exponent >= 0 && Double.isFinite(exponent))) {
        throw new BadRequestException("a Zipf exponent must be 0 or more, but is " + exponent);
      }
    }
  }

  /** The first {@code keys} take that share of the rows, and the others the rest. */
  record Hotspot(long keys, double share) implements Drawn {
    public Hotspot {
      Checks.range("the number of hot keys", keys, 1, Long.MAX_VALUE);
      Checks.share("the share of the hot keys", share);
    }
  }

  /** A weight for each key. */
  record Weighted(List<Double> weights) implements Drawn {
    public Weighted {
      weights = List.copyOf(weights);
      weights.forEach(Checks::weight);
      Checks.totalWeight(weights.stream().mapToDouble(weight -> weight).sum());
    }
  }

  /** The weights are another field of the column's {@link Values.File}. */
  record WeightedByFile(String field) implements Drawn {}

  /**
   * A curve over the values of a {@link Domain.Ordered}, in its units. A draw takes the nearest
   * value.
   */
  sealed interface Curve extends Drawn {
    /** The value at which the curve starts, if it has one. */
    default BigDecimal origin() {
      return BigDecimal.ZERO;
    }
  }

  record Normal(BigDecimal mean, BigDecimal stddev) implements Curve {
    public Normal {
      checkPositive("stddev", stddev);
    }
  }

  /** The logarithm of the distance from the origin is normal; {@code median} is such a distance. */
  record LogNormal(BigDecimal origin, BigDecimal median, BigDecimal sigma) implements Curve {
    public LogNormal {
      checkPositive("median", median);
      checkPositive("sigma", sigma);
    }
  }

  /** The distance from the origin is exponential; {@code mean} is such a distance. */
  record Exponential(BigDecimal origin, BigDecimal mean) implements Curve {
    public Exponential {
      checkPositive("mean", mean);
    }
  }

  /**
   * Over dates or times: the chance of each is the product of these weights. An empty list weighs
   * all alike.
   *
   * @param hours 24, from midnight
   * @param weekdays 7, from Monday
   * @param months 12, from January
   * @param growth in a year, compounded daily; 0.8 is 80%
   * @param peaks factors for single days
   * @param zone whose clocks and days are meant
   */
  record Calendar(
      List<Double> hours,
      List<Double> weekdays,
      List<Double> months,
      double growth,
      Map<LocalDate, Double> peaks,
      String zone)
      implements Drawn {
    /** Every date or time is as likely as the next. */
    public static final Calendar EVEN =
        new Calendar(List.of(), List.of(), List.of(), 0, Map.of(), "UTC");

    public Calendar {
      hours = checked("hours", hours, 24);
      weekdays = checked("weekdays", weekdays, 7);
      months = checked("months", months, 12);
      if (!(growth >= -0.99 && growth <= 1000)) {
        throw new BadRequestException(
            "growth must be from -99% to 100,000% a year, but is " + growth * 100 + "%");
      }
      peaks = Map.copyOf(peaks);
      peaks.values().forEach(Calendar::checkWeight);
      zone = Zone.of(zone).name();
    }

    private static List<Double> checked(String name, List<Double> weights, int count) {
      if (!weights.isEmpty() && weights.size() != count) {
        throw new BadRequestException(
            name + " needs " + count + " weights, but has " + weights.size());
      }
      weights.forEach(Calendar::checkWeight);
      return List.copyOf(weights);
    }

    private static void checkWeight(double weight) {
      Checks.weight(weight);
      if (weight > 1e15) {
        throw new BadRequestException("a weight of a calendar can be 1e15 at most");
      }
    }
  }

  /**
   * Over a {@link Domain.Ordered}, in its units: uniform between points that never decrease, with
   * as many rows between each two. A draw takes the nearest value.
   *
   * @param cardinality the most values that come up, which are then equally likely and lie where
   *     the rows do; or 0
   */
  record Quantiles(List<BigDecimal> values, long cardinality) implements Drawn {
    public static final int MOST = 10_001;

    public Quantiles {
      values = List.copyOf(values);
      Checks.range("the number of quantiles", values.size(), 2, MOST);
      Checks.range("the cardinality", cardinality, 0, Long.MAX_VALUE);
      for (int i = 1; i < values.size(); i++) {
        if (values.get(i).compareTo(values.get(i - 1)) < 0) {
          throw new BadRequestException(
              "quantiles never decrease, but number " + (i + 1) + " is below the one before it");
        }
      }
    }
  }

  /** The frequent keys are scattered over the domain. */
  record Shuffled(Drawn drawn) implements Distribution {
    public Shuffled {
      if (drawn instanceof Calendar) {
        throw new BadRequestException(
            "shuffle would move a calendar's weights to other days; leave it out");
      }
    }
  }

  /** Values never decrease from row to row. */
  record Sorted(Drawn drawn) implements Distribution {}

  /** The rows of a reference stand in the order of their parents' rows, whatever their values. */
  record Clustered(Drawn drawn) implements Distribution {}

  /** Every key has a row that is not null, and the other rows follow {@code rest}. */
  record Covering(Distribution rest) implements Distribution {
    public Covering {
      if (!(rest instanceof Drawn || rest instanceof Shuffled)) {
        throw new BadRequestException("the rows that cover leaves over must draw their keys");
      }
    }
  }

  /** No key twice, in random order. */
  record Unique() implements Distribution {}

  /** The key is the row. */
  record Sequence() implements Distribution {}

  /** The key is the row, in a {@link Domain.Range} that goes on past its maximum if the rows do. */
  record OpenSequence() implements Distribution {}

  /** The key of another column in the same row. */
  record Follows(String column) implements Distribution {}

  /**
   * An earlier row of a reference's own table, so that the rows make a forest.
   *
   * @param roots the first rows, which are null
   * @param fanout the mean number of children, of a row that has any
   */
  record Tree(long roots, double fanout) implements Distribution {
    public Tree {
      Checks.range("roots", roots, 1, Long.MAX_VALUE);
      if (!(fanout >= 1 && fanout <= Growth.PerParent.MOST)) {
        throw new BadRequestException("fanout must be from 1 to 1,000,000,000, but is " + fanout);
      }
    }
  }

  /** A Markov chain along one parent's rows, from key 0. A key from which no step leads stays. */
  record Transitions(List<Step> steps) implements Distribution {
    /** The weights of the steps from one key are relative to each other. */
    public record Step(int from, int to, double weight) implements Serializable {
      public Step {
        Checks.weight(weight);
      }
    }

    public Transitions {
      steps = List.copyOf(steps);
    }
  }

  default boolean neverRepeats() {
    return this instanceof Unique || isSequence();
  }

  default boolean isSequence() {
    return this instanceof Sequence || this instanceof OpenSequence;
  }

  default boolean isUniform() {
    return this instanceof Uniform || this instanceof Free;
  }

  /** How the rows draw, under any shuffling, sorting or covering; empty if they draw no key. */
  default Optional<Drawn> draws() {
    if (this instanceof Covering covering) {
      return covering.rest().draws();
    }
    return Optional.ofNullable(
        this instanceof Drawn drawn
            ? drawn
            : this instanceof Shuffled shuffled
                ? shuffled.drawn()
                : this instanceof Sorted sorted
                    ? sorted.drawn()
                    : this instanceof Clustered clustered ? clustered.drawn() : null);
  }

  default boolean isShuffled() {
    return this instanceof Shuffled
        || (this instanceof Covering covering && covering.rest().isShuffled());
  }

  /** The curve that the values follow, if any. A shuffled one only says how frequent keys are. */
  default Optional<Curve> curve() {
    return draws().filter(drawn -> drawn instanceof Curve && !isShuffled()).map(Curve.class::cast);
  }

  private static void checkPositive(String name, BigDecimal value) {
    if (!(value.doubleValue() > 0 && Double.isFinite(value.doubleValue()))) {
      throw new BadRequestException("the " + name + " must be above 0");
    }
  }
}
