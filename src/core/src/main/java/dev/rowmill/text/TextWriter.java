package dev.rowmill.text;

import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.batch.Words;

/** Writes strings as they are. Its loops keep fields in locals, which the JIT would reload. */
final class TextWriter extends CellWriter {
  private final TextVector vector;

  TextWriter(TextVector vector) {
    super(vector);
    this.vector = vector;
  }

  @Override
  public Wording wording() {
    return vector.wording();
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
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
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
