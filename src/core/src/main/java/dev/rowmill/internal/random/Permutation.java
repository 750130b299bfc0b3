package dev.rowmill.internal.random;

/**
 * A keyed bijection of [0, size), in constant memory: multiply-xorshift rounds over the next power
 * of two, repeated until the result is in range (cycle walking; under two times on average).
 */
public final class Permutation {
  private final long size;
  private final long mask;
  private final int shift;
  private final long firstKey;
  private final long secondKey;
  private final long thirdKey;

  public Permutation(long size, RandomBits bits) {
    int width = Long.SIZE - Long.numberOfLeadingZeros(size - 1);
    this.size = size;
    mask = (1L << width) - 1;
    shift = width / 2 + 1;
    firstKey = bits.at(0);
    secondKey = bits.at(1);
    thirdKey = bits.at(2);
  }

  public long apply(long index) {
    long value = scramble(index);
    while (value >= size) {
      value = scramble(value);
    }
    return value;
  }

  /** The two arrays may be one. */
  public void apply(long[] indexes, long[] results, int count) {
    for (int first = 0; first < count; first += Long.SIZE) {
      // A bit for each that must walk on, since a branch on that could not be predicted.
      long outside = 0;
      for (int i = first, end = Math.min(count, first + Long.SIZE); i < end; i++) {
        results[i] = scramble(indexes[i]);
        outside |= isOutside(results[i]) << i;
      }
      while (outside != 0) {
        long walking = outside;
        for (outside = 0; walking != 0; walking &= walking - 1) {
          int i = first + Long.numberOfTrailingZeros(walking);
          results[i] = scramble(results[i]);
          outside |= isOutside(results[i]) << i;
        }
      }
    }
  }

  private long isOutside(long value) {
    return (size - 1 - value) >>> 63;
  }

  private long scramble(long value) {
    return round(round(round(value, firstKey), secondKey), thirdKey);
  }

  private long round(long value, long key) {
    long product = ((value + key) * RandomBits.GOLDEN) & mask;
    return product ^ (product >>> shift);
  }
}
