package dev.rowmill.batch;

import dev.rowmill.spec.ScalarType;
import java.math.BigInteger;

/** Numbers, each held exactly as a count of 10^-scale. */
public final class NumberVector extends Vector {
  private final ScalarType type;
  private final int scale;
  private final double unitsInOne;
  private final long min;
  private final long max;
  private final long[] unscaled;

  /** {@code min} and {@code max} bound the unscaled values of every batch. */
  public NumberVector(ScalarType type, int scale, long min, long max, int capacity) {
    super(capacity);
    this.type = type;
    this.scale = scale;
    this.min = min;
    this.max = max;
    unitsInOne = BigInteger.TEN.pow(scale).doubleValue();
    unscaled = new long[capacity];
  }

  public int scale() {
    return scale;
  }

  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  public long[] unscaled() {
    return unscaled;
  }

  @Override
  Object value(int index) {
    long value = unscaled[index];
    return switch (type) {
      case INT -> (int) value;
      case LONG -> value;
      case FLOAT -> (float) (value / unitsInOne);
      case DOUBLE -> value / unitsInOne;
      case STRING -> throw new IllegalStateException("a string is no number");
    };
  }
}
