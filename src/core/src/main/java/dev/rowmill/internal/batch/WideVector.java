package dev.rowmill.internal.batch;

import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Values of 128 bits: uuids, and unscaled decimals in two's complement. */
public final class WideVector extends ScalarVector {
  private final long[] high;
  private final long[] low;

  public WideVector(ScalarType type, int capacity) {
    super(type, capacity);
    high = new long[capacity];
    low = new long[capacity];
  }

  @Override
  public WideVector withCapacity(int capacity) {
    return new WideVector(type(), capacity);
  }

  @Override
  public void copy(int index, ScalarVector source, int from) {
    high[index] = source.highBits(from);
    low[index] = source.lowBits(from);
  }

  public long[] high() {
    return high;
  }

  public long[] low() {
    return low;
  }

  @Override
  public long maxBytes() {
    return 2 * Long.BYTES;
  }

  @Override
  public double real(int index) {
    return ((BigDecimal) value(index)).doubleValue();
  }

  @Override
  public long highBits(int index) {
    return high[index];
  }

  @Override
  public long lowBits(int index) {
    return low[index];
  }

  @Override
  Object value(int index) {
    if (type().kind() == Kind.UUID) {
      return new UUID(high[index], low[index]);
    }
    byte[] bigEndian =
        ByteBuffer.allocate(2 * Long.BYTES).putLong(high[index]).putLong(low[index]).array();
    return new BigDecimal(new BigInteger(bigEndian), type().scale());
  }
}
