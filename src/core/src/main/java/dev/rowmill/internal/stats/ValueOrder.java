package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.Kind;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;

/** Compares and reads the entries of one column. Strings are in the order of their bytes. */
final class ValueOrder implements Comparator<byte[]> {
  private final ScalarVector like;
  private final double unit;

  ValueOrder(ScalarVector like) {
    this.like = like;
    unit =
        BigInteger.TEN
            .pow(like instanceof NumberVector numbers ? numbers.scale() : like.type().scale())
            .doubleValue();
  }

  @Override
  public int compare(byte[] a, byte[] b) {
    return compare(a, 0, a.length, b);
  }

  int compare(byte[] a, int from, int length, byte[] b) {
    if (like instanceof NumberVector) {
      return Long.compare(Words.get(a, from), Words.get(b, 0));
    }
    if (like instanceof TextVector) {
      return Arrays.compareUnsigned(a, from, from + length, b, 0, b.length);
    }
    if (like instanceof RealVector) {
      return Double.compare(number(a, from), number(b, 0));
    }
    long flip = like.type().kind() == Kind.UUID ? Long.MIN_VALUE : 0;
    int byHigh =
        Long.compare(Words.get(a, from + Long.BYTES) ^ flip, Words.get(b, Long.BYTES) ^ flip);
    return byHigh != 0 ? byHigh : Long.compareUnsigned(Words.get(a, from), Words.get(b, 0));
  }

  /** How many of the held units make 1. */
  double unit() {
    return unit;
  }

  /** The approximate value of a number or time, in its own units. */
  double number(byte[] bytes, int from) {
    long low = Words.get(bytes, from);
    if (like instanceof WideVector) {
      return (Words.get(bytes, from + Long.BYTES) * 0x1p64 + (double) (low >>> 1) * 2 + (low & 1))
          / unit;
    }
    return like instanceof RealVector ? Double.longBitsToDouble(low) : low / unit;
  }
}
