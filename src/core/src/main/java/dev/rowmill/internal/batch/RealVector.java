package dev.rowmill.internal.batch;

import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;

/** Finite floats or doubles that lie on no decimal grid. */
public final class RealVector extends ScalarVector {
  private final double[] values;

  public RealVector(ScalarType type, int capacity) {
    super(type, capacity);
    values = new double[capacity];
  }

  @Override
  public RealVector withCapacity(int capacity) {
    return new RealVector(type(), capacity);
  }

  @Override
  public void copy(int index, ScalarVector source, int from) {
    values[index] = ((RealVector) source).values[from];
  }

  public double[] values() {
    return values;
  }

  @Override
  public double real(int index) {
    return values[index];
  }

  @Override
  Object value(int index) {
    if (type().kind() == Kind.FLOAT) {
      return (float) values[index];
    }
    return values[index];
  }
}
