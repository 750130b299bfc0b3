package dev.rowmill.internal.order;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.spec.Kind;

/** One column of a sort key, as unsigned longs in the column's order with nulls last. */
final class KeyField {
  private static final int TEXT_BYTES_PER_WORD = Long.BYTES - 1;
  private static final long NULL_WORD = -1;

  private final Vector vector;
  private final boolean isDescending;
  private final long[] ranks;

  /** The greatest code of a value, where each is one word. A null's is one more. */
  private final long greatest;

  private final boolean isOneWord;

  /** {@code ranks} has the place of each key's value, if the vector has keys. */
  KeyField(Vector vector, boolean isDescending, long[] ranks) {
    this.vector = vector;
    this.isDescending = isDescending;
    this.ranks = ranks;
    greatest =
        vector instanceof DictionaryVector keys
            ? keys.keyCount() - 1
            : vector instanceof NumberVector numbers && !isReal()
                ? numbers.max() - numbers.min()
                : NULL_WORD - 1;
    isOneWord =
        !(vector instanceof TextVector
            || vector instanceof WideVector
            || (greatest == NULL_WORD && vector.isNullable()));
  }

  /** The bits that every value fits; more than a long has, for a field of several words. */
  int bits() {
    return isOneWord
        ? Long.SIZE - Long.numberOfLeadingZeros(greatest + (vector.isNullable() ? 1 : 0))
        : Long.SIZE + 1;
  }

  /** Puts each cell's first word into an array. */
  void firstWords(long[] out, int count) {
    if (vector instanceof TextVector text) {
      for (int i = 0; i < count; i++) {
        out[i] = textWord(text, i, 0);
      }
      return;
    }
    if (!isOneWord) {
      for (int i = 0; i < count; i++) {
        out[i] = vector.isNullable() ? ~vector.present()[i] : numberWord(i, false);
      }
      return;
    }
    values(out, count);
    for (int i = 0; isDescending && i < count; i++) {
      out[i] = greatest - out[i];
    }
    byte[] present = vector.present();
    for (int i = 0; vector.isNullable() && i < count; i++) {
      out[i] = (out[i] & present[i]) | ((greatest + 1) & ~present[i]);
    }
  }

  /** Appends a cell's words after the first to a key. A field's words tell where they end. */
  void appendOtherWords(int cell, KeyList keys, int key) {
    if (isOneWord || vector.present()[cell] == 0) {
      return;
    }
    if (vector instanceof TextVector text) {
      for (int at = TEXT_BYTES_PER_WORD; at < text.lengths()[cell]; at += TEXT_BYTES_PER_WORD) {
        keys.append(key, textWord(text, cell, at));
      }
      return;
    }
    if (vector.isNullable()) {
      keys.append(key, numberWord(cell, false));
    }
    keys.append(key, numberWord(cell, true));
  }

  /** Several floats of a grid can be one value, so they are taken as such. */
  private boolean isReal() {
    return vector instanceof RealVector || ((ScalarVector) vector).type().kind() == Kind.FLOAT;
  }

  private void values(long[] out, int count) {
    if (vector instanceof DictionaryVector dictionary) {
      long[] keys = dictionary.keys();
      for (int i = 0; i < count; i++) {
        out[i] = ranks[(int) keys[i]];
      }
    } else if (isReal()) {
      for (int i = 0; i < count; i++) {
        // Adding 0 makes a negative zero equal to the other.
        long bits = Double.doubleToRawLongBits(((ScalarVector) vector).real(i) + 0.0);
        out[i] = bits ^ (bits >> 63 | Long.MIN_VALUE);
      }
    } else {
      long[] unscaled = ((NumberVector) vector).unscaled();
      long least = ((NumberVector) vector).min();
      for (int i = 0; i < count; i++) {
        out[i] = unscaled[i] - least;
      }
    }
  }

  private long numberWord(int cell, boolean isLow) {
    ScalarVector numbers = (ScalarVector) vector;
    long sign = numbers.type().kind() == Kind.UUID ? 0 : Long.MIN_VALUE;
    long word = isLow ? numbers.lowBits(cell) : numbers.highBits(cell) ^ sign;
    return isDescending ? ~word : word;
  }

  /** Seven bytes, and then one that tells how many of them there are, or that more follow. */
  private long textWord(TextVector text, int cell, int at) {
    int left = text.lengths()[cell] - at;
    long bytes =
        Words.firstBytes(text.bytes(), text.start(cell) + at, Math.min(left, TEXT_BYTES_PER_WORD));
    long word = Long.reverseBytes(bytes) | (Math.min(left, Long.BYTES) + 1);
    return text.present()[cell] == 0 ? NULL_WORD : isDescending ? ~word : word;
  }
}
