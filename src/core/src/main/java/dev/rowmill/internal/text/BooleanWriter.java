package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextProfile;

/** Writes true and false. */
final class BooleanWriter extends SnippetWriter {
  private static final long[] WORDS = {Snippets.of("false"), Snippets.of("true")};

  private final long[] values;

  BooleanWriter(NumberVector vector) {
    super(vector, 1);
    values = vector.unscaled();
  }

  @Override
  public int maxBytes() {
    return "false".length();
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(Alphabet.of("truefalse"));
  }

  @Override
  public void prepare(int count) {
    long[] words = snippets[0];
    for (int i = 0; i < count; i++) {
      words[i] = WORDS[(int) values[i] & 1];
    }
  }
}
