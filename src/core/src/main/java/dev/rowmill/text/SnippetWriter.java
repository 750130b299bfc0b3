package dev.rowmill.text;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.Wording;
import dev.rowmill.spec.Alphabet;
import dev.rowmill.spec.Kind;

/** Writes booleans, and integers from 0 to 9,999, from a table of their text. */
final class SnippetWriter extends CellWriter {
  static final int MAX_INTEGER = 9_999;
  private static final long[] INTEGERS = tabulate();
  private static final long[] BOOLEANS = {Snippets.of("false"), Snippets.of("true")};

  private final NumberVector vector;
  private final boolean isBoolean;
  private final long[] snippets;

  SnippetWriter(NumberVector vector) {
    super(vector);
    this.vector = vector;
    isBoolean = vector.type().kind() == Kind.BOOLEAN;
    snippets = isBoolean ? BOOLEANS : INTEGERS;
  }

  @Override
  public int maxBytes() {
    return Snippets.length(snippets[isBoolean ? 0 : (int) vector.max()]);
  }

  @Override
  public Wording wording() {
    return Wording.of(isBoolean ? Alphabet.of("truefalse") : Alphabet.DIGITS);
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return Snippets.write(snippets[(int) vector.unscaled()[index]], out, at);
  }

  @Override
  public void appendFields(int rows, long terminator, byte[] out, int[] lineEnds) {
    Snippets.appendFields(
        snippets, vector.unscaled(), vector.present(), rows, terminator, out, lineEnds);
  }

  private static long[] tabulate() {
    long[] snippets = new long[MAX_INTEGER + 1];
    for (int i = 0; i <= MAX_INTEGER; i++) {
      snippets[i] = Snippets.append(i < 10 ? 0 : snippets[i / 10], (byte) ('0' + i % 10));
    }
    return snippets;
  }
}
