package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.time.Epoch;
import dev.rowmill.spec.ScalarType;

/**
 * Writes dates and times as seconds from 1970, with their type's fraction, or as whole
 * milliseconds.
 */
final class EpochWriter extends CellWriter {
  private final long[] values;
  private final Epoch epoch;
  private final long[] counts;
  private final CellWriter numbers;

  EpochWriter(NumberVector vector, boolean inMillis) {
    super(vector);
    values = vector.unscaled();
    int scale = inMillis ? 0 : vector.type().scale();
    epoch = new Epoch(vector.type().kind(), inMillis ? 3 : scale);
    NumberVector counted =
        new NumberVector(
            ScalarType.decimal(ScalarType.LONG_DIGITS, scale),
            scale,
            epoch.of(vector.min()),
            epoch.of(vector.max()),
            vector.capacity());
    counts = counted.unscaled();
    numbers = new NumberWriter(counted);
  }

  @Override
  public int maxBytes() {
    return numbers.maxBytes();
  }

  @Override
  public TextProfile profile() {
    return numbers.profile();
  }

  @Override
  public void prepare(int count) {
    epoch.fill(values, counts, count);
    numbers.prepare(count);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return numbers.write(index, out, at);
  }

  @Override
  public void append(int count, byte[] out, int[] ends) {
    epoch.fill(values, counts, count);
    numbers.append(count, out, ends);
  }
}
