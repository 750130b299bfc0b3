package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Words;

/**
 * Writes strings as they are. Short ones are copied by their column's greatest length, two words at
 * a time.
 */
final class TextWriter extends CellWriter {
  private static final int PAIR = 2 * Long.BYTES;

  /** Beyond this, one call of arraycopy for each cell is quicker. */
  static final int SHORT_BYTES = 3 * PAIR;

  private final TextVector vector;

  TextWriter(TextVector vector) {
    super(vector);
    this.vector = vector;
  }

  @Override
  public TextProfile profile() {
    return vector.profile();
  }

  @Override
  public int maxBytes() {
    return vector.maxLength();
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return Words.copy(
        vector.bytes(), vector.start(index), out, at, vector.lengths()[index], vector.maxLength());
  }

  @Override
  public void append(int count, byte[] out, int[] ends) {
    byte[] bytes = vector.bytes();
    int[] lengths = vector.lengths();
    int stride = vector.start(1);
    if (maxBytes() > SHORT_BYTES) {
      for (int i = 0; i < count; i++) {
        System.arraycopy(bytes, i * stride, out, ends[i], lengths[i]);
      }
    } else {
      for (int offset = 0; offset < maxBytes(); offset += PAIR) {
        copyPairs(bytes, stride, offset, count, out, ends);
      }
    }
    for (int i = 0; i < count; i++) {
      ends[i] += lengths[i];
    }
  }

  @Override
  int writeElements(int first, int count, long[] prefixes, byte[] out, int at) {
    byte[] bytes = vector.bytes();
    int[] lengths = vector.lengths();
    int stride = vector.start(1);
    if (stride == PAIR) {
      return writePairs(bytes, lengths, first, count, prefixes, out, at);
    }
    for (int i = 0, from = first * stride; i < count; i++, from += stride) {
      at =
          Words.copy(
              bytes,
              from,
              out,
              Snippets.write(prefixes[i], out, at),
              lengths[first + i],
              maxBytes());
    }
    return at;
  }

  /**
   * For the values of PigMix's maps, and most other elements. A constant stride saves the JIT a
   * register and two checks.
   */
  private static int writePairs(
      byte[] bytes, int[] lengths, int first, int count, long[] prefixes, byte[] out, int at) {
    for (int cell = first, end = first + count; cell < end; cell++) {
      at = Snippets.write(prefixes[cell - first], out, at);
      copyPair(bytes, cell * PAIR, out, at);
      at += lengths[cell];
    }
    return at;
  }

  private static void copyPairs(
      byte[] bytes, int stride, int offset, int count, byte[] out, int[] ends) {
    for (int i = 0, from = offset; i < count; i++, from += stride) {
      copyPair(bytes, from, out, ends[i] + offset);
    }
  }

  private static void copyPair(byte[] bytes, int from, byte[] out, int at) {
    long first = Words.get(bytes, from);
    long second = Words.get(bytes, from + Long.BYTES);
    Words.put(out, at, first);
    Words.put(out, at + Long.BYTES, second);
  }
}
