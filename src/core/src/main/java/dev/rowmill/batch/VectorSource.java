package dev.rowmill.batch;

/**
 * Fills a vector of its own. Each cell is a pure function of one number: a row for a column, a key
 * for a domain. The numbers come in any order, so one source can be evaluated at another's keys.
 * Not thread-safe.
 */
public interface VectorSource {
  Vector vector();

  /** Sets the first {@code count} cells of the vector from as many numbers, which it only reads. */
  void fill(long[] numbers, int count);
}
