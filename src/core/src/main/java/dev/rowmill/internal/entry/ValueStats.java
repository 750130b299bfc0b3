package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.Alphabet;
import java.io.Serializable;
import java.util.List;

/**
 * What a pass over some values found.
 *
 * @param bytes of all values together
 * @param maxBytes of the longest
 * @param min the least unscaled value, for a type that is held in a long
 * @param countByLength how many values have a length of 0, 1, 2 to 3, 4 to 7 bytes, and so on
 */
public record ValueStats(
    long count,
    long bytes,
    int maxBytes,
    long min,
    long max,
    Alphabet alphabet,
    List<Long> countByLength)
    implements Serializable {
  public ValueStats {
    countByLength = List.copyOf(countByLength);
  }

  /** An upper bound on the bytes of that many different values. */
  public double bytesOfLongest(long values) {
    double sum = 0;
    for (int bits = countByLength.size() - 1; bits >= 0; bits--) {
      long taken = Math.min(values, countByLength.get(bits));
      sum += (double) taken * Math.min(maxBytes, (1L << bits) - 1);
      values -= taken;
    }
    return Math.min(sum, (double) bytes);
  }
}
