package dev.rowmill.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;

/** Normal, lognormal and exponential curves of any size, against commons-math's. */
final class CurvePromises {
  /**
   * A type, with SQL for the column @ as a number.
   *
   * @param unit between its values, or 0 for floats and doubles
   * @param sizes the least and the greatest power of ten that a curve's width may have
   */
  private record Type(
      String keys, String number, double unit, double least, double greatest, List<Integer> sizes) {
    boolean isTime() {
      return keys.contains("date") || keys.contains("time");
    }

    String point(double value) {
      return keys.contains("date")
          ? LocalDate.ofEpochDay((long) value).toString()
          : isTime() ? Instant.ofEpochSecond((long) value).toString() : plain(value);
    }

    String distance(double value) {
      return isTime() ? (long) value + (keys.contains("date") ? "d" : "s") : plain(value);
    }

    /** A value of the type, with few digits. */
    double near(double value) {
      double rounded = new BigDecimal(value).round(new MathContext(3)).doubleValue();
      return unit >= 0.01 ? Math.rint(rounded) : rounded;
    }
  }

  private static final List<Type> TYPES =
      List.of(
          new Type("type: int", "@", 1, -0x1p31, 0x1p31 - 1, List.of(0, 8)),
          new Type("type: long", "@", 1, -0x1p63, 0x1p63, List.of(0, 17)),
          new Type("type: float", "@", 0, -3.4e38, 3.4e38, List.of(-12, 15)),
          new Type("type: double", "@", 0, -1e308, 1e308, List.of(-4, 9)),
          new Type("type: double", "@", 0, -1e308, 1e308, List.of(-120, 120)),
          new Type(
              "type: decimal, precision: 7, scale: 2",
              "@",
              0.01,
              -99_999.99,
              99_999.99,
              List.of(0, 3)),
          new Type(
              "type: decimal, precision: 22, scale: 2", "@", 0.01, -1e20, 1e20, List.of(0, 17)),
          new Type(
              "type: decimal, precision: 38, scale: 2", "@", 0.01, -1e36, 1e36, List.of(0, 25)),
          new Type(
              "type: decimal, precision: 38, scale: 18", "@", 1e-18, -1e20, 1e20, List.of(-9, 12)),
          new Type("type: date", "(@ - DATE '1970-01-01')", 1, -719_162, 2_932_896, List.of(0, 4)),
          new Type(
              "type: timestamp",
              "epoch(@)",
              1,
              -62_135_596_800.0,
              253_402_300_799.0,
              List.of(3, 9)));

  private CurvePromises() {}

  static Promise any(Random random) {
    Type type = Promise.oneOf(random, TYPES);
    double width =
        type.near(
            (1 + random.nextInt(4))
                * Math.pow(10, random.nextInt(type.sizes().get(0), type.sizes().get(1) + 1)));
    int kind = random.nextInt(3);
    double sigma =
        Promise.oneOf(
            random, type.isTime() ? List.of(0.5, 1.0) : List.of(0.05, 0.5, 1.0, 2.0, 5.0));
    double mean = type.near(width * Promise.oneOf(random, List.of(0.0, 1.0, -3.0, 5.0)));
    RealDistribution curve =
        kind == 0
            ? new NormalDistribution(null, mean, width)
            : kind == 1
                ? new LogNormalDistribution(null, Math.log(width), sigma)
                : new ExponentialDistribution(null, width);
    String named =
        kind == 0
            ? "normal, mean: " + type.point(mean) + ", stddev: " + type.distance(width)
            : kind == 1
                ? "lognormal, sigma: " + sigma + ", median: " + type.distance(width)
                : "exponential, mean: " + type.distance(width);
    // For times these two curves start at min, which is then the epoch.
    boolean startsAtMin = type.isTime() && kind > 0;
    double middle = kind == 0 ? mean : width;
    Double min =
        startsAtMin
            ? (Double) 0.0
            : Promise.oneOf(
                random,
                Arrays.asList(
                    null, null, null, type.near(middle - width), type.near(middle - width / 4)));
    Double max =
        Promise.oneOf(
            random,
            Arrays.asList(
                null,
                null,
                null,
                type.near(middle + 2 * width),
                type.near(Math.min(type.greatest() / 4, width * 1e17))));
    boolean isSorted = random.nextInt(4) == 0;
    String keys =
        type.keys()
            + ", distribution: {type: "
            + named
            + "}"
            + (min == null ? "" : ", min: " + type.point(min))
            + (max == null || max <= middle ? "" : ", max: " + type.point(max))
            + (isSorted ? ", sorted: true" : "");
    double least = min == null ? type.least() : min;
    double greatest = max == null || max <= middle ? type.greatest() : max;
    return new Promise(
        keys,
        isSorted ? Promise.Order.OTHER : Promise.Order.RANDOM,
        (table, column) -> {
          String number = "(" + type.number().replace("@", column) + ")::DOUBLE";
          check(table, number, curve, type.unit(), least, greatest);
          if (isSorted) {
            table.neverDecreases(column);
          }
          if (type.unit() < width * 1e-9 && !isSorted) {
            // A float has few digits, and a narrow curve uses few of those.
            table.holds(
                "count(DISTINCT %s) > %s * count(*)"
                    .formatted(column, type.keys().contains("float") ? 0.75 : 0.99));
          }
        });
  }

  /** A value stands for all that is nearer to it than to the next. */
  private static void check(
      Evidence table,
      String number,
      RealDistribution curve,
      double unit,
      double least,
      double greatest) {
    double below = curve.cumulativeProbability(least - unit / 2);
    double inside = curve.cumulativeProbability(greatest + unit / 2) - below;
    table.all(
        "%s BETWEEN %s AND %s"
            .formatted(
                number, least - Math.abs(least) * 1e-7, greatest + Math.abs(greatest) * 1e-7));
    for (double share : new double[] {0.002, 0.02, 0.25, 0.5, 0.75, 0.98, 0.998}) {
      double quantile = quantile(curve, below + share * inside);
      double edge = unit == 0 ? quantile : (Math.rint(quantile / unit) + 0.5) * unit;
      table.hasShare(
          number + " < " + edge + "::DOUBLE", (curve.cumulativeProbability(edge) - below) / inside);
    }
    double stddev = Math.sqrt(curve.getNumericalVariance());
    // The mean of a sample from a heavy tail is far from normal.
    boolean hasHeavyTail =
        curve instanceof LogNormalDistribution lognormal && lognormal.getShape() > 1;
    if (inside > 1 - 1e-7 && stddev > 20 * unit && !hasHeavyTail) {
      table.hasMean(number, curve.getNumericalMean(), stddev);
    }
  }

  /** The library's own search for a lognormal quantile is not exact enough at extreme sizes. */
  private static double quantile(RealDistribution curve, double share) {
    return curve instanceof LogNormalDistribution lognormal
        ? Math.exp(
            new NormalDistribution(null, lognormal.getScale(), lognormal.getShape())
                .inverseCumulativeProbability(share))
        : curve.inverseCumulativeProbability(share);
  }

  private static String plain(double value) {
    return new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros().toString();
  }
}
