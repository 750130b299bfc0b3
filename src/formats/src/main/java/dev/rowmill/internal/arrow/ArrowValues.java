package dev.rowmill.internal.arrow;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.util.UUID;

/**
 * The loops that append scalars in Arrow's layouts. A cell whose mask is 0 becomes zeros, or an
 * empty text.
 */
final class ArrowValues {
  private static final int WIDE_BYTES = 2 * Long.BYTES;

  /** Bit i of byte i. Multiplied by a one in each byte, they add up in the highest. */
  private static final long DIAGONAL = 0x8040201008040201L;

  private static final long ONES = 0x0101010101010101L;

  private ArrowValues() {}

  static void append(ScalarVector vector, byte[] mask, int from, int to, ByteBuilder out) {
    int width =
        switch (vector.type().kind()) {
          case BOOLEAN -> 1;
          case INT, DATE, FLOAT -> Integer.BYTES;
          case DECIMAL, UUID -> WIDE_BYTES;
          default -> Long.BYTES;
        };
    byte[] bytes = out.reserve((long) width * (to - from));
    int at = out.size();
    switch (vector.type().kind()) {
      case BOOLEAN -> putTruths(((NumberVector) vector).unscaled(), mask, from, to, bytes, at);
      case INT, DATE -> putInts(((NumberVector) vector).unscaled(), mask, from, to, bytes, at);
      case FLOAT -> putFloats(vector, mask, from, to, bytes, at);
      case DOUBLE -> putDoubles(vector, mask, from, to, bytes, at);
      case DECIMAL -> putDecimals(vector, mask, from, to, bytes, at);
      case UUID -> putUuids(vector, mask, from, to, bytes, at);
      default -> putLongs(((NumberVector) vector).unscaled(), mask, from, to, bytes, at);
    }
    out.setSize(at + width * (to - from));
  }

  static void appendTexts(
      TextVector texts, byte[] mask, int from, int to, ByteBuilder offsets, ByteBuilder out) {
    int[] lengths = texts.lengths();
    byte[] ends = offsets.reserve((long) Integer.BYTES * (to - from));
    int first = offsets.size();
    int end = out.size();
    for (int i = from; i < to; i++) {
      end += lengths[i] & mask[i];
      Words.putInt(ends, first + Integer.BYTES * (i - from), end);
    }
    offsets.setSize(first + Integer.BYTES * (to - from));
    byte[] source = texts.bytes();
    byte[] target = out.reserve(end - out.size());
    int maxLength = texts.maxLength();
    for (int i = from, at = out.size(); i < to; i++) {
      at = Words.copy(source, texts.start(i), target, at, lengths[i] & mask[i], maxLength);
    }
    out.setSize(end);
  }

  /** Turns bytes of 0 and -1 into bits, in place, and returns how many are set. */
  static int packBits(ByteBuilder truths) {
    int words = Words.roundUp(truths.size()) / Long.BYTES;
    Messages.pad(truths);
    byte[] bytes = truths.array();
    int set = 0;
    for (int i = 0; i < words; i++) {
      long bits = Words.get(bytes, Long.BYTES * i) & DIAGONAL;
      set += Long.bitCount(bits);
      bytes[i] = (byte) ((bits * ONES) >>> 56);
    }
    truths.setSize(words);
    return set;
  }

  private static void putTruths(long[] values, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++) {
      out[at + i - from] = (byte) (-values[i] & mask[i]);
    }
  }

  private static void putInts(long[] values, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++) {
      Words.putInt(out, at + Integer.BYTES * (i - from), (int) values[i] & mask[i]);
    }
  }

  private static void putLongs(long[] values, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++) {
      Words.put(out, at + Long.BYTES * (i - from), values[i] & mask[i]);
    }
  }

  private static void putFloats(
      ScalarVector vector, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++) {
      Words.putInt(
          out,
          at + Integer.BYTES * (i - from),
          Float.floatToRawIntBits((float) vector.real(i)) & mask[i]);
    }
  }

  private static void putDoubles(
      ScalarVector vector, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++) {
      Words.put(
          out, at + Long.BYTES * (i - from), Double.doubleToRawLongBits(vector.real(i)) & mask[i]);
    }
  }

  private static void putDecimals(
      ScalarVector vector, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++, at += WIDE_BYTES) {
      Words.put(out, at, vector.lowBits(i) & mask[i]);
      Words.put(out, at + Long.BYTES, vector.highBits(i) & mask[i]);
    }
  }

  private static void putUuids(
      ScalarVector vector, byte[] mask, int from, int to, byte[] out, int at) {
    for (int i = from; i < to; i++, at += WIDE_BYTES) {
      Words.put(out, at, Long.reverseBytes(vector.highBits(i)) & mask[i]);
      Words.put(out, at + Long.BYTES, Long.reverseBytes(vector.lowBits(i)) & mask[i]);
    }
  }
}
