package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.ScalarType;
import org.jspecify.annotations.Nullable;

/** Moves values between entries and vectors. */
public final class Entries {
  private Entries() {}

  /** The shape of values that {@link Literals#bytes} packed. */
  public static ScalarVector shapeOf(
      ScalarType type, ValueStats stats, TextProfile.@Nullable Source source) {
    if (type.kind().hasLength()) {
      return new TextVector(
          type,
          stats.maxBytes(),
          source == null
              ? TextProfile.of(stats.alphabet())
              : TextProfile.of(stats.alphabet(), source),
          0);
    }
    if (type.kind().isReal()) {
      return new RealVector(type, 0);
    }
    return stats.maxBytes() > Long.BYTES
        ? new WideVector(type, 0)
        : new NumberVector(type, type.heldScale(), stats.min(), stats.max(), 0);
  }

  /** The shape of a table's entries, which it goes through. */
  public static ScalarVector shapeOf(
      ScalarType type, EntryIndex entries, TextProfile.@Nullable Source source) {
    ValueStatsCollector collector = new ValueStatsCollector(type);
    entries.forEach(collector);
    return shapeOf(collector.type(), collector.stats(), source);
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
