package dev.rowmill.internal.distribution;

/** The weight before each of some steps, and the way back from a weight to its step. Immutable. */
final class RunningWeights {
  private static final int SHARES_PER_STEP = 8;

  private final double[] sums;

  /** The step at even shares of the weight, where a search begins. */
  private final char[] byShare;

  private final double sharesPerWeight;

  RunningWeights(double[] weights) {
    sums = Staircase.ofKeys(weights).sums();
    byShare = new char[SHARES_PER_STEP * weights.length + 1];
    sharesPerWeight = (byShare.length - 1) / total();
    for (int share = 1; share < byShare.length; share++) {
      byShare[share] = (char) stepAt((share - 0.001) / sharesPerWeight, byShare[share - 1]);
    }
  }

  double before(int step) {
    return sums[step];
  }

  double total() {
    return sums[sums.length - 1];
  }

  int stepAt(double sum) {
    return stepAt(sum, byShare[Math.min(byShare.length - 1, (int) (sum * sharesPerWeight))]);
  }

  private int stepAt(double sum, int step) {
    while (step + 2 < sums.length && sums[step + 1] <= sum) {
      step++;
    }
    return step;
  }
}
