package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import org.apache.parquet.format.Type;

/**
 * Values in Parquet's plain encoding, but for booleans; and the least and greatest of all that it
 * was given.
 */
final class PlainValues {
  private final ScalarType type;
  private final Type physical;
  private final ByteBuilder bytes;

  private ValueBounds bounds;

  PlainValues(ScalarType type, ByteBuilder bytes) {
    this.bytes = bytes;
    this.type = type;
    physical = ParquetSchema.physical(type);
    bounds = new ValueBounds(type);
  }

  ByteBuilder bytes() {
    return bytes;
  }

  /** Appends those cells of the vector. */
  void add(ScalarVector vector, int[] cells, int count) {
    if (vector instanceof TextVector text) {
      addTexts(text, cells, count);
    } else if (physical == Type.FIXED_LEN_BYTE_ARRAY) {
      addWide(vector, cells, count);
    } else if (type.kind().isReal()) {
      addReals(vector, cells, count);
    } else {
      addLongs(((NumberVector) vector).unscaled(), cells, count);
    }
  }

  /** The bounds of the values since the last call. */
  ValueBounds takeBounds() {
    ValueBounds taken = bounds;
    bounds = new ValueBounds(type);
    return taken;
  }

  /** A narrow value is written as a word too, whose rest the next one replaces. */
  private void addLongs(long[] values, int[] cells, int count) {
    int width = ParquetSchema.width(type);
    byte[] out = bytes.reserve((long) count * width);
    int at = bytes.size();
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int i = 0; i < count; i++, at += width) {
      long value = values[cells[i]];
      Words.put(out, at, value);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    bounds.add(low, high);
    bytes.setSize(at);
  }

  private void addReals(ScalarVector vector, int[] cells, int count) {
    int width = ParquetSchema.width(type);
    byte[] out = bytes.reserve((long) count * width);
    int at = bytes.size();
    for (int i = 0; i < count; i++, at += width) {
      double value = vector.real(cells[i]);
      Words.put(out, at, bitsOf(value, width));
      long rank = ValueBounds.flipped(Double.doubleToRawLongBits(value));
      bounds.add(rank, rank);
    }
    bytes.setSize(at);
  }

  private void addWide(ScalarVector vector, int[] cells, int count) {
    byte[] out = bytes.reserve((long) count * ParquetSchema.WIDE_BYTES);
    int at = bytes.size();
    for (int i = 0; i < count; i++, at += ParquetSchema.WIDE_BYTES) {
      long high = vector.highBits(cells[i]);
      Words.put(out, at, Long.reverseBytes(high));
      Words.put(out, at + Long.BYTES, Long.reverseBytes(vector.lowBits(cells[i])));
      bounds.add(
          type.kind() == Kind.UUID ? high ^ Long.MIN_VALUE : high,
          out,
          at,
          ParquetSchema.WIDE_BYTES);
    }
    bytes.setSize(at);
  }

  private void addTexts(TextVector text, int[] cells, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += Integer.BYTES + text.lengths()[cells[i]];
    }
    byte[] out = bytes.reserve(total);
    int at = bytes.size();
    for (int i = 0; i < count; i++) {
      int length = text.lengths()[cells[i]];
      int start = text.start(cells[i]);
      Words.putInt(out, at, length);
      at = Words.copy(text.bytes(), start, out, at + Integer.BYTES, length, text.maxLength());
    }
    bytes.setSize(at);
    if (count > 0) {
      rankTexts(text, cells, count);
    }
  }

  /** Finds the batch's own bounds first, so that a rising column does not copy each value. */
  private void rankTexts(TextVector text, int[] cells, int count) {
    int low = cells[0];
    int high = low;
    // Texts that share a long start differ only after it.
    int skipped = sharedWords(text, cells, count) * Long.BYTES;
    long lowWord = word(text, low, skipped);
    long highWord = lowWord;
    for (int i = 1; i < count; i++) {
      long word = word(text, cells[i], skipped);
      if (word > highWord || (word == highWord && text.compare(cells[i], text, high) > 0)) {
        high = cells[i];
        highWord = word;
      } else if (word < lowWord || (word == lowWord && text.compare(cells[i], text, low) < 0)) {
        low = cells[i];
        lowWord = word;
      }
    }
    for (int cell : new int[] {low, high}) {
      int start = text.start(cell);
      int length = text.lengths()[cell];
      bounds.add(word(text, cell, 0), text.bytes(), start, length);
    }
  }

  /** How many whole words all the texts start with. */
  private static int sharedWords(TextVector text, int[] cells, int count) {
    for (int at = 0; ; at += Long.BYTES) {
      for (int i = 0; i < count; i++) {
        if (text.lengths()[cells[i]] < at + Long.BYTES
            || Words.get(text.bytes(), text.start(cells[i]) + at)
                != Words.get(text.bytes(), text.start(cells[0]) + at)) {
          return at / Long.BYTES;
        }
      }
    }
  }

  /** Up to eight bytes of a text, as a long in their order. */
  private static long word(TextVector text, int cell, int at) {
    return Long.reverseBytes(
            Words.firstBytes(text.bytes(), text.start(cell) + at, text.lengths()[cell] - at))
        ^ Long.MIN_VALUE;
  }

  static long bitsOf(double value, int width) {
    return width == Float.BYTES
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }
}
