package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Words;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** A buffer of whole lines or records, and where each lies. Reused. */
final class Lines {
  private static final long ONES = 0x0101010101010101L;

  private final byte[] separator;
  private final boolean skipsBlankLines;
  private byte[] bytes = new byte[Words.SLACK];

  /** For each line where it starts, and where it ends before its LF or CRLF. */
  private int[] bounds = new int[32];

  private int count;

  /** Where the quote stands that the last {@link #split} found open at the end, or -1. */
  private int openQuote;

  private int strayQuote;

  Lines() {
    this(RecordSyntax.LINES);
  }

  Lines(RecordSyntax syntax) {
    separator = syntax.separator().getBytes(UTF_8);
    skipsBlankLines = syntax.skipsBlankLines();
  }

  /** The buffer, with room for that many bytes and slack. It keeps what it held. */
  byte[] reserve(int length) {
    if (bytes.length < length + Words.SLACK) {
      bytes = Arrays.copyOf(bytes, length + length / 16 + Words.SLACK);
    }
    return bytes;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Finds the lines in the buffer's first bytes. The last needs no line break. */
  void split(int length) {
    count = 0;
    openQuote = -1;
    strayQuote = -1;
    int quote = separator.length == 0 ? length : find((byte) '"', bytes, 0, length);
    for (int start = 0; start < length; ) {
      int lineBreak = find((byte) '\n', bytes, start, length);
      while (quote < lineBreak) {
        int after = opensField(quote, start) ? endOfQuoted(quote, length) : quote + 1;
        if (after > lineBreak) {
          lineBreak = find((byte) '\n', bytes, after, length);
          boolean endsField = after == lineBreak || bytes[after] == '\r' || isSeparatorAt(after);
          strayQuote = strayQuote < 0 && !endsField ? quote : strayQuote;
        }
        quote = find((byte) '"', bytes, after, length);
      }
      add(
          start,
          lineBreak < length && lineBreak > start && bytes[lineBreak - 1] == '\r'
              ? lineBreak - 1
              : lineBreak);
      start = lineBreak + 1;
    }
  }

  int count() {
    return count;
  }

  int start(int line) {
    return bounds[2 * line];
  }

  /** Where a line ends, before its LF or CRLF. */
  int end(int line) {
    return bounds[2 * line + 1];
  }

  /** Where a quote opens that the lines do not close, or -1. */
  int openQuote() {
    return openQuote;
  }

  /**
   * Where the first quote opens that spans lines and then closes in the middle of a field, or -1.
   */
  int strayQuote() {
    return strayQuote;
  }

  int fields(int line) {
    int fields = 1;
    for (int at = start(line), end = end(line); at < end; at++) {
      if (bytes[at] == '"' && opensField(at, start(line))) {
        at = endOfQuoted(at, end) - 1;
      } else if (bytes[at] == separator[0] && isSeparatorAt(at)) {
        fields++;
      }
    }
    return fields;
  }

  /** Where the byte first stands, or else {@code to}. Reads up to a word past that. */
  static int find(byte wanted, byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.get(bytes, at) ^ (wanted * ONES);
      long zeros = (word - ONES) & ~word & (ONES << 7);
      if (zeros != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(zeros) >>> 3));
      }
    }
    return to;
  }

  int crc32c(int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  /** A quote counts only where a field starts, so that 27" is text. */
  private boolean opensField(int quote, int lineStart) {
    return quote == lineStart
        || (quote - lineStart >= separator.length && isSeparatorAt(quote - separator.length));
  }

  private boolean isSeparatorAt(int at) {
    return Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length);
  }

  private int endOfQuoted(int opening, int length) {
    int at = opening;
    do {
      at = find((byte) '"', bytes, at + 1, length) + 1;
    } while (at < length && bytes[at] == '"');
    openQuote = at > length ? opening : -1;
    return Math.min(at, length);
  }

  private void add(int start, int end) {
    int text = start;
    while (skipsBlankLines && text < end && bytes[text] == ' ') {
      text++;
    }
    if (text < end || !skipsBlankLines) {
      if (2 * count == bounds.length) {
        bounds = Arrays.copyOf(bounds, 4 * count);
      }
      bounds[2 * count] = start;
      bounds[2 * count++ + 1] = end;
    }
  }
}
