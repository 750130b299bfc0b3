package dev.rowmill.format.text;

import dev.rowmill.batch.NumberVector;

/** Writes integers from 0 to 9,999 from a table of their text. */
final class SmallIntegerWriter extends CellWriter {
  static final int MAX = 9_999;

  private static final long[] SNIPPETS = tabulate();

  private final NumberVector vector;

  SmallIntegerWriter(NumberVector vector) {
    this.vector = vector;
  }

  @Override
  int maxBytes() {
    return Snippets.length(SNIPPETS[(int) vector.max()]);
  }

  @Override
  int write(int index, byte[] out, int at) {
    return Snippets.write(SNIPPETS[(int) vector.unscaled()[index]], out, at);
  }

  @Override
  void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    byte[] present = vector.present();
    for (int i = 0; i < rows; i++) {
      lineEnds[i] = endField(present[i], lineEnds[i], write(i, out, lineEnds[i]), terminator, out);
    }
  }

  private static long[] tabulate() {
    long[] snippets = new long[MAX + 1];
    for (int i = 0; i <= MAX; i++) {
      snippets[i] = Snippets.append(i < 10 ? 0 : snippets[i / 10], (byte) ('0' + i % 10));
    }
    return snippets;
  }
}
