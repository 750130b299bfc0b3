package dev.rowmill.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

/** UTF-8 strings. Writing a cell may spill {@link Words#SLACK} bytes past the end of the last. */
public final class TextVector extends Vector {
  private final int maxLength;
  private final int stride;
  private final byte[] bytes;
  private final int[] lengths;

  public TextVector(int maxLength, int capacity) {
    super(capacity);
    this.maxLength = maxLength;
    stride = Words.roundUp(maxLength);
    bytes = new byte[stride * capacity + Words.SLACK];
    lengths = new int[capacity];
  }

  public int maxLength() {
    return maxLength;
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

  @Override
  Object value(int index) {
    return new String(bytes, start(index), lengths[index], UTF_8);
  }
}
