package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.Census;
import dev.rowmill.spec.ScalarType;

/** Moves values between entries and vectors. */
public final class Entries {
  private Entries() {}

  /** A vector for values that {@link Literals#bytes} packed. */
  public static ScalarVector newVector(
      ScalarType type, Census census, Wording wording, int capacity) {
    if (type.kind().hasLength()) {
      return new TextVector(type, census.maxBytes(), wording, capacity);
    }
    if (type.kind().isReal()) {
      return new RealVector(type, capacity);
    }
    return census.maxBytes() > Long.BYTES
        ? new WideVector(type, capacity)
        : new NumberVector(type, type.heldScale(), census.min(), census.max(), capacity);
  }

  /** Hands a vector's first cells to the sink, under these keys. */
  public static void pack(ScalarVector vector, long[] keys, int count, EntrySink sink) {
    byte[] words = new byte[2 * Long.BYTES];
    for (int i = 0; i < count; i++) {
      if (vector instanceof TextVector text) {
        sink.accept(keys[i], text.bytes(), text.start(i), text.lengths()[i]);
        continue;
      }
      if (vector instanceof NumberVector numbers) {
        Words.put(words, 0, numbers.unscaled()[i]);
      } else if (vector instanceof RealVector reals) {
        Words.put(words, 0, Double.doubleToLongBits(reals.values()[i]));
      } else {
        Words.put(words, 0, ((WideVector) vector).low()[i]);
        Words.put(words, Long.BYTES, ((WideVector) vector).high()[i]);
      }
      sink.accept(keys[i], words, 0, (int) vector.maxBytes());
    }
  }

  public static void unpack(byte[] bytes, int from, int length, ScalarVector vector, int index) {
    if (vector instanceof TextVector text) {
      text.set(index, bytes, from, length);
    } else if (vector instanceof NumberVector numbers) {
      numbers.unscaled()[index] = Words.get(bytes, from);
    } else if (vector instanceof RealVector reals) {
      reals.values()[index] = Double.longBitsToDouble(Words.get(bytes, from));
    } else {
      ((WideVector) vector).low()[index] = Words.get(bytes, from);
      ((WideVector) vector).high()[index] = Words.get(bytes, from + Long.BYTES);
    }
  }
}
