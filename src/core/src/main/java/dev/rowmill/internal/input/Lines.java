package dev.rowmill.internal.input;

import dev.rowmill.internal.batch.Words;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** A buffer of whole lines, and where each ends. Reused. */
final class Lines {
  private static final long ONES = 0x0101010101010101L;

  private byte[] bytes = new byte[Words.SLACK];

  /** Line i reaches from {@code starts[i]} to {@code starts[i + 1]}, with its line break. */
  private int[] starts = new int[16];

  private int count;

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
    for (int at = 0; at < length; ) {
      at = Math.min(length, find((byte) '\n', bytes, at, length) + 1);
      if (++count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
      }
      starts[count] = at;
    }
  }

  int count() {
    return count;
  }

  int start(int line) {
    return starts[line];
  }

  /** Before its LF or CRLF. */
  int end(int line) {
    int end = starts[line + 1];
    if (bytes[end - 1] != '\n') {
      return end;
    }
    return end - 1 > starts[line] && bytes[end - 2] == '\r' ? end - 2 : end - 1;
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
}
