package dev.rowmill.format.text;

import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Words;

/** Writes strings as they are. Its loops keep fields in locals, which the JIT would reload. */
public final class TextWriter extends CellWriter {
  private final TextVector vector;

  public TextWriter(TextVector vector) {
    this.vector = vector;
  }

  @Override
  int maxBytes() {
    return vector.maxLength();
  }

  @Override
  int write(int index, byte[] out, int at) {
    return Words.copy(
        vector.bytes(), vector.start(index), out, at, vector.lengths()[index], vector.maxLength());
  }

  @Override
  void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = vector.present();
    byte[] bytes = vector.bytes();
    int[] lengths = vector.lengths();
    int maxLength = vector.maxLength();
    int stride = vector.start(1);
    for (int i = 0; i < rows; i++) {
      int end = Words.copy(bytes, i * stride, out, lineEnds[i], lengths[i] & present[i], maxLength);
      lineEnds[i] = Snippets.write(terminator, out, end);
    }
  }

  @Override
  int writeElements(int first, int count, long[] prefixes, byte[] out, int at) {
    byte[] bytes = vector.bytes();
    int[] lengths = vector.lengths();
    int maxLength = vector.maxLength();
    int stride = vector.start(1);
    for (int i = 0, from = vector.start(first); i < count; i++, from += stride) {
      at =
          Words.copy(
              bytes,
              from,
              out,
              Snippets.write(prefixes[i], out, at),
              lengths[first + i],
              maxLength);
    }
    return at;
  }
}
