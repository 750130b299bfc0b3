package dev.rowmill.internal.batch;

/**
 * Fills a vector of its own. Each cell is a pure function of one number: a row or a key. The
 * numbers come in any order. Not thread-safe.
 */
public interface VectorSource {
  ScalarVector vector();

  /** Sets the first {@code count} cells of the vector from as many numbers, which it only reads. */
  void fill(long[] numbers, int count);
}
