package dev.rowmill.internal.encode;

import dev.rowmill.internal.batch.Words;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing array of bytes, with {@link Words#SLACK} after whatever is reserved. Reused. */
public final class ByteBuilder extends OutputStream {
  private byte[] array = new byte[Words.SLACK];
  private int size;

  /** The array, with room for that many more bytes. */
  public byte[] reserve(long more) {
    if (size + more + Words.SLACK > array.length) {
      array =
          Arrays.copyOf(
              array,
              Math.toIntExact(Math.max(size + more + Words.SLACK, Math.min(1 << 30, 2L * size))));
    }
    return array;
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void setSize(int bytes) {
    size = bytes;
  }

  @Override
  public void write(int next) {
    reserve(1)[size++] = (byte) next;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    System.arraycopy(bytes, from, reserve(length), size, length);
    size += length;
  }

  public void write(ByteBuffer bytes, int length) {
    bytes.get(reserve(length), size, length);
    size += length;
  }

  public void writeInt(int littleEndian) {
    Words.putInt(reserve(Integer.BYTES), size, littleEndian);
    size += Integer.BYTES;
  }

  /** A view, which is valid until the next change. */
  public ByteBuffer buffer() {
    return ByteBuffer.wrap(array, 0, size);
  }

  public byte[] toBytes() {
    return Arrays.copyOf(array, size);
  }

  /** Seven bits to a byte, the lowest first, as Parquet and Avro have it. */
  public void writeVarint(long unsigned) {
    for (; unsigned >>> 7 != 0; unsigned >>>= 7) {
      write((int) unsigned | 0x80);
    }
    write((int) unsigned);
  }

  /** A varint with the sign in its lowest bit. */
  public void writeZigZag(long value) {
    writeVarint(value << 1 ^ value >> 63);
  }
}
