package dev.rowmill.internal.parquet;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;

/** Foretells from a chunk's first values whether a dictionary makes it smaller. */
final class DictionaryTrial {
  /** A trial looks at a quarter of its rows, at half, and at all. */
  static final int LOOKS = 3;

  private static final int MIN_ROWS = 4096;
  private static final int MAX_ROWS = 16_384;
  private static final int MAX_BYTES = 16 << 20;

  /** A larger one misses the cache, and saves little once a codec has been over the deltas. */
  private static final int MAX_BYTES_BESIDE_DELTAS = 512 << 10;

  /** Readers are quicker with a dictionary, so it may take this much more for each value. */
  private static final double ALLOWANCE_BYTES = 0.125;

  private final double mostEntries;
  private final List<Integer> sizes = new ArrayList<>();
  private double otherBytes;
  private int maxBytes;

  DictionaryTrial(long mostEntries) {
    this.mostEntries = (double) mostEntries;
  }

  /** The rows of a trial. A failed one is wasted, so a small group gives it only a sixteenth. */
  static long rowsOf(long groupRows) {
    return Math.min(groupRows, Math.max(MIN_ROWS, Math.min(MAX_ROWS, groupRows / 16)));
  }

  /** Notes the dictionary's size, and tells whether that was the last look. */
  boolean look(int size) {
    sizes.add(size);
    return sizes.size() == LOOKS;
  }

  /** The encoding with no dictionary, and what a value takes in it. */
  void setRival(Encoding encoding, double bytes) {
    maxBytes = encoding == Encoding.DELTA_BINARY_PACKED ? MAX_BYTES_BESIDE_DELTAS : MAX_BYTES;
    otherBytes = bytes;
  }

  /**
   * The entries at the end, with that share of the rows seen. They grow with a power of the rows
   * (Heaps' law), which stays the same for skewed values, and falls ever faster as even ones run
   * out.
   */
  double finalSize(double seen) {
    double earlier = shortfall(0);
    double shortfall = shortfall(1);
    double speedUp = earlier > 0 ? Math.max(1, Math.min(2, shortfall / earlier)) : 2;
    double size = sizes.get(LOOKS - 1);
    for (double left = 1 / seen; left > 1; left /= 2) {
      shortfall = Math.min(1, shortfall * speedUp);
      size *= StrictMath.pow(Math.min(2, left), 1 - shortfall);
    }
    return Math.min(size, mostEntries);
  }

  /** Whether that many entries of that many bytes each pay for that many values. */
  boolean pays(double size, double entryBytes, double values) {
    return size * entryBytes <= maxBytes
        && size * entryBytes + values * Ints.bitsFor((int) size - 1) / Byte.SIZE
            < values * (otherBytes + ALLOWANCE_BYTES);
  }

  /** How far the power was below 1 after a look. */
  private double shortfall(int look) {
    double growth = (sizes.get(look + 1) + 1.0) / (sizes.get(look) + 1.0);
    return Math.max(0, 1 - StrictMath.log(growth) / StrictMath.log(2));
  }
}
