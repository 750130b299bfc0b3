package dev.rowmill.internal.graph;

/**
 * What holds of a node's values over all row numbers, nulls aside.
 *
 * @param isDistinct no value stands twice
 * @param isSorted the values never decrease
 */
public record Traits(boolean isDistinct, boolean isSorted) {
  public static final Traits NONE = new Traits(false, false);
  public static final Traits DISTINCT = new Traits(true, false);
  public static final Traits SORTED = new Traits(false, true);
  public static final Traits RISING = new Traits(true, true);

  /** The traits of one function applied to the results of another. */
  public Traits and(Traits other) {
    return new Traits(isDistinct && other.isDistinct, isSorted && other.isSorted);
  }
}
