package dev.rowmill.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.batch.Words;

/**
 * Text of up to seven bytes held in a long, with its length in the top byte: one load, one store.
 */
final class Snippets {
  private static final int LENGTH_SHIFT = 56;

  private Snippets() {}

  static long of(String text) {
    long snippet = 0;
    for (byte next : text.getBytes(UTF_8)) {
      snippet = append(snippet, next);
    }
    return snippet;
  }

  static long append(long snippet, byte next) {
    if (length(snippet) == Long.BYTES - 1) {
      throw new IllegalArgumentException("a snippet holds seven bytes at most");
    }
    return (snippet | ((next & 0xFFL) << (8 * length(snippet)))) + (1L << LENGTH_SHIFT);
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
