package dev.rowmill.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.util.Arrays;

/**
 * UTF-8 strings, or bytes. Writing a cell may spill {@link Words#SLACK} bytes past the end of the
 * last.
 */
public final class TextVector extends ScalarVector {
  private final int maxLength;
  private final TextProfile profile;
  private final boolean isAscii;
  private final int stride;
  private final byte[] bytes;
  private final int[] lengths;

  public TextVector(ScalarType type, int maxLength, TextProfile profile, int capacity) {
    this(type, maxLength, 0, profile, capacity);
  }

  /** A vector with spare bytes after each cell, so that cells can be written in any order. */
  public TextVector(ScalarType type, int maxLength, int spare, TextProfile profile, int capacity) {
    super(type, capacity);
    this.maxLength = maxLength;
    this.profile = profile;
    isAscii = !profile.alphabet().beyondAscii();
    stride = Words.roundUp(maxLength + spare);
    bytes = new byte[stride * capacity + Words.SLACK];
    lengths = new int[capacity];
  }

  @Override
  public TextVector withCapacity(int capacity) {
    return new TextVector(type(), maxLength, stride - maxLength, profile, capacity);
  }

  @Override
  public void copy(int index, ScalarVector source, int from) {
    TextVector texts = (TextVector) source;
    set(index, texts.bytes, texts.start(from), texts.lengths[from]);
  }

  public int maxLength() {
    return maxLength;
  }

  public TextProfile profile() {
    return profile;
  }

  /** Whether each character is one byte. */
  public boolean isAscii() {
    return isAscii;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Where a cell starts in {@link #bytes}. It has room for {@link #maxLength}, in whole words. */
  public int start(int index) {
    return index * stride;
  }

  public int[] lengths() {
    return lengths;
  }

  /** Below, at or above 0, in the order of their bytes. Short texts take no branch. */
  public int compare(int index, TextVector other, int otherIndex) {
    int length = lengths[index];
    int otherLength = other.lengths[otherIndex];
    for (int at = 0; ; at += Long.BYTES) {
      long word = Words.firstBytes(bytes, start(index) + at, length - at);
      long otherWord =
          Words.firstBytes(other.bytes, other.start(otherIndex) + at, otherLength - at);
      if (at + Long.BYTES >= Math.min(length, otherLength) || word != otherWord) {
        return 2 * Unsigned.compare(Long.reverseBytes(word), Long.reverseBytes(otherWord))
            + Integer.signum(length - otherLength);
      }
    }
  }

  /**
   * Sets a cell, before any later one, from a source that has {@link Words#SLACK} after the value.
   */
  public void set(int index, byte[] source, int from, int length) {
    lengths[index] = length;
    Words.copy(source, from, bytes, start(index), length, maxLength);
  }

  public void set(int index, byte[] value) {
    lengths[index] = value.length;
    System.arraycopy(value, 0, bytes, start(index), value.length);
  }

  @Override
  public long maxBytes() {
    return maxLength;
  }

  @Override
  Object value(int index) {
    return type().kind() == Kind.BYTES
        ? Arrays.copyOfRange(bytes, start(index), start(index) + lengths[index])
        : new String(bytes, start(index), lengths[index], UTF_8);
  }
}
