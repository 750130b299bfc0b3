package dev.rowmill.internal.distribution;

import dev.rowmill.internal.random.RandomBits;

/**
 * Standard normal numbers from one random word each (Marsaglia and Tsang, "The Ziggurat Method for
 * Generating Random Variables", 2000). Over 98% take a multiplication and two loads.
 */
final class Ziggurat {
  private static final int LAYERS = 256;

  /** Where the tail starts, and the area of each layer. */
  private static final double TAIL = 3.654152885361009;

  private static final double AREA = 0.00492867323399;
  private static final double[] WIDTHS = widths();

  private Ziggurat() {}

  static double normal(long bits) {
    int layer = (int) bits & (LAYERS - 1);
    double value = (double) (bits >> 11) * 0x1p-52 * WIDTHS[layer];
    return Math.abs(value) < WIDTHS[layer + 1]
        ? value
        : outside(layer, value, RandomBits.redraw(bits));
  }

  /** Half the sum of two squared normal numbers is exponential, and takes no logarithm. */
  static double exponential(long bits) {
    double one = normal(bits);
    double other = normal(RandomBits.redraw(bits + 1));
    return (one * one + other * other) / 2;
  }

  private static double outside(int layer, double value, long bits) {
    long next = RandomBits.redraw(bits);
    if (layer > 0) {
      double floor = density(WIDTHS[layer]);
      double height = floor + RandomBits.fraction(bits) * (density(WIDTHS[layer + 1]) - floor);
      return height < density(value) ? value : normal(next);
    }
    double beyond = -StrictMath.log1p(-RandomBits.fraction(bits)) / TAIL;
    return -2 * StrictMath.log1p(-RandomBits.fraction(next)) > beyond * beyond
        ? Math.copySign(TAIL + beyond, value)
        : outside(0, value, RandomBits.redraw(next));
  }

  private static double density(double value) {
    return StrictMath.exp(-value * value / 2);
  }

  private static double[] widths() {
    double[] widths = new double[LAYERS + 1];
    widths[0] = AREA / density(TAIL);
    widths[1] = TAIL;
    for (int layer = 2; layer < LAYERS; layer++) {
      widths[layer] =
          Math.sqrt(-2 * StrictMath.log(AREA / widths[layer - 1] + density(widths[layer - 1])));
    }
    return widths;
  }
}
