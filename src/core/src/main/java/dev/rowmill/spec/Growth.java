package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;

/** How a table's row count comes about. */
public sealed interface Growth extends Serializable {
  /** The count is given, and multiplied by any scale. */
  record Scaled() implements Growth {}

  /** The count is given, and no scale changes it. */
  record Fixed() implements Growth {}

  /** The table has a rate and no end. Its count is that of a hundred years. */
  record Endless() implements Growth {}

  /**
   * Each row of the parent has from {@code min} to {@code max} consecutive rows here.
   *
   * @param counts how often each of those counts is, from the least
   */
  record PerParent(String parent, int min, int max, Distribution.Drawn counts) implements Growth {
    public static final int MOST = 1_000_000_000;

    public PerParent {
      Checks.range("the most rows for a parent", max, 1, MOST);
      Checks.range("the fewest rows for a parent", min, 0, max);
    }

    /** Every count as often. */
    public PerParent(String parent, int min, int max) {
      this(parent, min, max, new Distribution.Uniform());
    }
  }
}
