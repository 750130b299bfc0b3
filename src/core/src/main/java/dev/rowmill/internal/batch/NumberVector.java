package dev.rowmill.internal.batch;

import dev.rowmill.internal.literal.Times;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.TimeFormat;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Numbers, dates, timestamps or booleans, each held exactly as a count of 10^-scale of its unit.
 */
public final class NumberVector extends ScalarVector {
  private final int scale;
  private final double unitsInOne;
  private final boolean isFloat;
  private final long min;
  private final long max;
  private final long[] unscaled;
  private @Nullable TimeFormat format;

  /** {@code min} and {@code max} bound the unscaled values of every batch. */
  public NumberVector(ScalarType type, int scale, long min, long max, int capacity) {
    super(type, capacity);
    this.scale = scale;
    isFloat = type.kind() == Kind.FLOAT;
    this.min = min;
    this.max = max;
    unitsInOne = BigInteger.TEN.pow(scale).doubleValue();
    unscaled = new long[capacity];
    if (min > 0 || max < 0) {
      // Also a cell that is never set must hold a valid value.
      Arrays.fill(unscaled, min);
    }
  }

  @Override
  public NumberVector withCapacity(int capacity) {
    return new NumberVector(type(), scale, min, max, capacity).withFormat(format);
  }

  /** A view of these values in another format. */
  public NumberVector withFormat(@Nullable TimeFormat other) {
    NumberVector view = (NumberVector) view();
    view.format = other;
    return view;
  }

  @Override
  public @Nullable TimeFormat format() {
    return format;
  }

  @Override
  public void copy(int index, ScalarVector source, int from) {
    unscaled[index] = ((NumberVector) source).unscaled[from];
  }

  @Override
  public void gather(ScalarVector source, long[] indexes, int count) {
    long[] values = ((NumberVector) source).unscaled;
    for (int i = 0; i < count; i++) {
      unscaled[i] = values[(int) indexes[i]];
    }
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
  public double real(int index) {
    double value = unscaled[index] / unitsInOne;
    return isFloat ? (float) value : value;
  }

  @Override
  public long highBits(int index) {
    return unscaled[index] >> 63;
  }

  @Override
  public long lowBits(int index) {
    return unscaled[index];
  }

  @Override
  Object value(int index) {
    long value = unscaled[index];
    return type().kind() == Kind.FLOAT
        ? (Object) (float) real(index)
        : type().kind() == Kind.DOUBLE
            ? (Object) real(index)
            : valueOf(type().kind(), value, scale);
  }

  /** The Java value of an exact kind, from its unscaled number. */
  public static Object valueOf(Kind kind, long value, int scale) {
    return switch (kind) {
      case BOOLEAN -> value != 0;
      case INT -> (int) value;
      case LONG -> value;
      case DECIMAL -> BigDecimal.valueOf(value, scale);
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP -> Times.instant(value);
      case DATETIME -> LocalDateTime.ofInstant(Times.instant(value), ZoneOffset.UTC);
      case TIME -> LocalTime.ofNanoOfDay(value * 1000);
      case FLOAT, DOUBLE, STRING, BYTES, UUID ->
          throw new IllegalArgumentException(kind + " is no exact number");
    };
  }
}
