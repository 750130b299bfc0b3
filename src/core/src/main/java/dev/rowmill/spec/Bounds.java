package dev.rowmill.spec;

import java.io.Serializable;

/** The least and the greatest length of a string, or size of a collection. Both are included. */
public record Bounds(int min, int max) implements Serializable {
  public static final int LIMIT = 2_000_000;

  public Bounds {
    BadRequestException.checkRange("the greatest length", max, 0, LIMIT);
    BadRequestException.checkRange("the least length", min, 0, max);
  }

  /** How many different lengths there are. */
  public int count() {
    return max - min + 1;
  }

  /**
   * One of the lengths, each as likely as the next to within 2^-32, by the high half of the bits.
   *
   * @hidden
   */
  public int pick(long randomBits) {
    return min + (int) (((randomBits >>> 32) * count()) >>> 32);
  }
}
