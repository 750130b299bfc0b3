package dev.rowmill.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.batch.Words;

/**
 * Text of up to seven bytes held in a long, with its length in the top byte: one load, one store.
 */
public final class Snippets {
  public static final long EMPTY = 0;
  public static final int MAX_BYTES = Long.BYTES - 1;
  private static final int LENGTH_SHIFT = 56;

  private Snippets() {}

  public static long of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  static long of(byte[] bytes, int from, int length) {
    long snippet = EMPTY;
    for (int i = 0; i < length; i++) {
      snippet = append(snippet, bytes[from + i]);
    }
    return snippet;
  }

  static long append(long snippet, byte next) {
    if (length(snippet) == MAX_BYTES) {
      throw new IllegalArgumentException("a snippet holds seven bytes at most");
    }
    return (snippet | ((next & 0xFFL) << (8 * length(snippet)))) + (1L << LENGTH_SHIFT);
  }

  public static int length(long snippet) {
    return (int) (snippet >>> LENGTH_SHIFT);
  }

  /** Writes the text, and returns where it ends. */
  static int write(long snippet, byte[] out, int at) {
    Words.put(out, at, snippet);
    return at + length(snippet);
  }

  /** {@link CellWriter#appendFields} for cells whose keys index a table of snippets. */
  static void appendFields(
      long[] table,
      long[] keys,
      byte[] present,
      int rows,
      long terminator,
      byte[] out,
      int[] lineEnds) {
    for (int i = 0; i < rows; i++) {
      lineEnds[i] =
          write(terminator, out, write(table[(int) keys[i]] & present[i], out, lineEnds[i]));
    }
  }
}
