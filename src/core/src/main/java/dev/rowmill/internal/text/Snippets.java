package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Words;
import java.util.Arrays;

/**
 * Text of up to seven bytes held in a long, with its length in the top byte: one load, one store.
 */
public final class Snippets {
  public static final int MAX_BYTES = Long.BYTES - 1;
  private static final int LENGTH_SHIFT = 56;

  private Snippets() {}

  /** The first bytes of a word. Any others stay in the snippet, and are written over later. */
  public static long of(long word, long length) {
    return (word & ~(-1L << LENGTH_SHIFT)) | length << LENGTH_SHIFT;
  }

  static long of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException("a snippet holds seven bytes at most");
    }
    return of(Words.get(Arrays.copyOf(bytes, Long.BYTES), 0), bytes.length);
  }

  static int length(long snippet) {
    return (int) (snippet >>> LENGTH_SHIFT);
  }

  /** Writes the text, and returns where it ends. */
  static int write(long snippet, byte[] out, int at) {
    Words.put(out, at, snippet);
    return at + length(snippet);
  }
}
