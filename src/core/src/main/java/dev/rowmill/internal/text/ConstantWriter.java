package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Words;
import java.util.Arrays;

/** Writes the same text for every cell of a vector. */
public final class ConstantWriter extends CellWriter {
  private final String text;
  private final int length;
  private final byte[] padded;

  public ConstantWriter(Vector cells, String text) {
    super(cells);
    this.text = text;
    byte[] bytes = text.getBytes(UTF_8);
    length = bytes.length;
    padded = Arrays.copyOf(bytes, length + Words.SLACK);
  }

  String text() {
    return text;
  }

  @Override
  public int maxBytes() {
    return length;
  }

  @Override
  public TextProfile profile() {
    return TextProfile.of(Alphabet.of(text).withEmpty(length == 0));
  }

  @Override
  public int write(int index, byte[] out, int at) {
    return Words.copy(padded, 0, out, at, length, length);
  }

  @Override
  public void append(int count, byte[] out, int[] ends) {
    if (length > TextWriter.SHORT_BYTES) {
      super.append(count, out, ends);
      return;
    }
    for (int from = 0; from < length; from += Long.BYTES) {
      appendWord(Words.get(padded, from), Math.min(Long.BYTES, length - from), count, out, ends);
    }
  }

  void appendWhereAbsent(byte[] present, int count, byte[] out, int[] ends) {
    for (int from = 0; from < length; from += Long.BYTES) {
      long word = Words.get(padded, from);
      int bytes = Math.min(Long.BYTES, length - from);
      for (int i = 0; i < count; i++) {
        int at = ends[i];
        Words.put(out, at, word);
        ends[i] = at + (bytes & ~present[i]);
      }
    }
  }

  private static void appendWord(long word, int bytes, int count, byte[] out, int[] ends) {
    for (int i = 0; i < count; i++) {
      int at = ends[i];
      Words.put(out, at, word);
      ends[i] = at + bytes;
    }
  }
}
