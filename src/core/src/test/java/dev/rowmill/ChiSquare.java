package dev.rowmill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.apache.commons.math3.stat.inference.ChiSquareTest;

/** Seeded tests repeat, but new seeds would fail each check with a chance of one in 10,000. */
public final class ChiSquare {
  private static final double FALSE_ALARM_RATE = 1e-4;

  private ChiSquare() {}

  public static void assertFits(long[] observed, double[] expectedShares) {
    assertThat(new ChiSquareTest().chiSquareTest(expectedShares, observed))
        .isGreaterThan(FALSE_ALARM_RATE);
  }

  public static void assertEven(long[] observed) {
    double[] even = new double[observed.length];
    Arrays.fill(even, 1);
    assertFits(observed, even);
  }

  public static void assertIndependent(long[][] observed) {
    assertThat(new ChiSquareTest().chiSquareTest(observed)).isGreaterThan(FALSE_ALARM_RATE);
  }
}
