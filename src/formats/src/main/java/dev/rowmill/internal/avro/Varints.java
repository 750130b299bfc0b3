package dev.rowmill.internal.avro;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.text.SnippetWriter;
import dev.rowmill.internal.text.Snippets;

/** Writes longs as Avro does: zigzag, in groups of seven bits, the lowest first. */
final class Varints extends SnippetWriter {
  private static final int BITS_PER_SNIPPET = 7 * Snippets.MAX_BYTES;
  private static final long MORE_FOLLOWS = 0x80808080808080L;

  /** Gives the numbers of a batch's first cells. It may put them in the spare array. */
  interface Numbers {
    long[] of(int count, long[] spare);
  }

  private final Numbers numbers;
  private final int maxBytes;

  /** No number is outside the bounds. */
  Varints(Vector cells, long min, long max, Numbers numbers) {
    super(cells, bytesOf(zigzag(min) | zigzag(max)) > Snippets.MAX_BYTES ? 2 : 1);
    this.numbers = numbers;
    maxBytes = bytesOf(zigzag(min) | zigzag(max));
  }

  @Override
  public int maxBytes() {
    return maxBytes;
  }

  @Override
  public TextProfile profile() {
    return TextProfile.NONE;
  }

  @Override
  public void prepare(int count) {
    long[] first = snippets[0];
    long[] values = numbers.of(count, first);
    if (snippets.length > 1) {
      long[] second = snippets[1];
      for (int i = 0; i < count; i++) {
        long rest = zigzag(values[i]) >>> BITS_PER_SNIPPET;
        second[i] = snippet(rest) & (-rest >> 63);
      }
    }
    for (int i = 0; i < count; i++) {
      first[i] = snippet(zigzag(values[i]));
    }
  }

  /** The first seven bytes, at most. */
  private static long snippet(long bits) {
    long groups = (bits & 0xFFFFFFFL) | (bits << 4 & 0x1FFFFF00000000L);
    groups = (groups & 0x3FFF00003FFFL) | (groups << 2 & 0x7F00003FFF0000L);
    groups = (groups & 0x7F007F007F007FL) | (groups << 1 & 0x7F007F007F00L);
    int bytes = Math.min(Long.BYTES, bytesOf(bits));
    return groups
        | (MORE_FOLLOWS >>> (Byte.SIZE * (Long.BYTES - bytes)))
        | Snippets.of(0, bytes - (bytes >>> 3));
  }

  private static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }

  private static int bytesOf(long bits) {
    return ((Long.SIZE + 6 - Long.numberOfLeadingZeros(bits | 1)) * 37)
        >>> 8; // bits / 7, rounded up
  }
}
