package dev.rowmill.spec;

/** How a column turns keys into values. All give the same values. */
public enum MappingStrategy {
  /** For each column, the fastest that fits the memory. */
  AUTO,
  /** From a table that is built beforehand and held in every worker's memory. */
  SIDE_INPUT,
  /** From a table that is joined to each part's keys. */
  JOIN,
  /** Derived from the key on the spot. */
  COMPUTED
}
