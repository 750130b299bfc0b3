package dev.rowmill.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Words;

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
    return of(bytes, 0);
  }

  /** As much of a text as fits, from that byte on. */
  public static long of(byte[] text, int from) {
    int length = Math.max(0, Math.min(MAX_BYTES, text.length - from));
    long word = 0;
    for (int at = 0; at < length; at++) {
      word |= (text[from + at] & 0xFFL) << (Byte.SIZE * at);
    }
    return of(word, length);
  }

  /** Two texts that fit one snippet, and have nothing after their ends. */
  public static long join(long first, long second) {
    return first + of(second << (Byte.SIZE * length(first)), length(second));
  }

  static void lookUp(long[] table, long[] indexes, long[] snippets, int count) {
    for (int i = 0; i < count; i++) {
      snippets[i] = table[(int) indexes[i]];
    }
  }

  public static int length(long snippet) {
    return (int) (snippet >>> LENGTH_SHIFT);
  }

  /** Writes the text, and returns where it ends. */
  public static int write(long snippet, byte[] out, int at) {
    Words.put(out, at, snippet);
    return at + length(snippet);
  }
}
