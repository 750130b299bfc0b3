package dev.rowmill.mapping;

/** How a string, float or double column turns keys into values. All give the same values. */
public enum MappingStrategy {
  /** A table where that is faster and fits the budget; otherwise computed. */
  AUTO,
  /** From a table that is built beforehand and held in every worker's memory. */
  SIDE_INPUT,
  /** Derived from the key on the spot. */
  COMPUTED
}
