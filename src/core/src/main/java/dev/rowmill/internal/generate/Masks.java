package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.random.RandomBits;
import org.jspecify.annotations.Nullable;

/**
 * Makes the masks of {@link Vector#present}. Null stands for a mask in which every cell is present.
 */
final class Masks {
  private Masks() {}

  /** Leaves cells out at a rate, by a draw of their own; but none that {@code exempt} has. */
  static byte @Nullable [] drawn(
      double rate, RandomBits bits, byte @Nullable [] exempt, Rows rows, Steps steps) {
    if (rate == 0) {
      return null;
    }
    long absentBelow = (long) (rate * 0x1p62);
    long[] numbers = rows.numbers();
    byte[] mask = new byte[rows.capacity()];
    steps.addKeys(
        () -> {
          for (int i = 0, count = rows.count(); i < count; i++) {
            mask[i] = (byte) ~(((bits.at(numbers[i]) >>> 2) - absentBelow) >> 63);
          }
          for (int i = 0; exempt != null && i < rows.count(); i++) {
            mask[i] |= exempt[i];
          }
        });
    return mask;
  }

  static byte @Nullable [] both(
      byte @Nullable [] one, byte @Nullable [] other, Rows rows, Steps steps) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    byte[] mask = new byte[rows.capacity()];
    steps.addValues(
        () -> {
          for (int i = 0, count = rows.count(); i < count; i++) {
            mask[i] = (byte) (one[i] & other[i]);
          }
        });
    return mask;
  }

  static byte @Nullable [] of(Vector vector) {
    return vector.isNullable() ? vector.present() : null;
  }

  /** The vector, also null where the mask says so. */
  static Vector apply(byte @Nullable [] mask, Vector vector, Rows rows, Steps steps) {
    return mask == null
        ? vector
        : vector.withNulls(requireNonNull(both(mask, of(vector), rows, steps)));
  }
}
