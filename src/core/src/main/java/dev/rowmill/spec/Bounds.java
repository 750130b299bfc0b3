package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;

/** The least and the greatest length of a string, or size of a collection. Both are included. */
public record Bounds(int min, int max) implements Serializable {
  public static final int LIMIT = 2_000_000;

  public Bounds {
    Checks.range("the greatest length", max, 0, LIMIT);
    Checks.range("the least length", min, 0, max);
  }

  /** How many different lengths there are. */
  public int count() {
    return max - min + 1;
  }
}
