package dev.rowmill.internal.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned little-endian access to byte arrays, for moving eight bytes at a time. */
public final class Words {
  /** The bytes that a buffer needs after its last value, since whole words are read and written. */
  public static final int SLACK = 32;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  public static long get(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  public static void put(byte[] bytes, int at, long word) {
    LONG.set(bytes, at, word);
  }

  public static void putShort(byte[] bytes, int at, short value) {
    SHORT.set(bytes, at, value);
  }

  /**
   * A word of which only that many bytes are read, if they are fewer than eight, and the rest are
   * 0.
   */
  public static long firstBytes(byte[] bytes, int at, int length) {
    // With no branch, since lengths are often random. A shift by 64 would be one by 0.
    int halfOfBits = 4 * Math.min(length, Long.BYTES);
    return get(bytes, at) & ~(-1L << halfOfBits << halfOfBits);
  }

  /** The bytes in the whole words that hold this many. */
  public static int roundUp(int bytes) {
    return (bytes + Long.BYTES - 1) & -Long.BYTES;
  }

  /**
   * Copies {@code length} bytes and returns where they end in the target, in which up to {@link
   * #SLACK} more may change. Short values are copied by their column's {@code maxLength}, because a
   * branch on each one's own length cannot be predicted.
   */
  public static int copy(
      byte[] source, int from, byte[] target, int to, int length, int maxLength) {
    if (maxLength > SLACK) {
      System.arraycopy(source, from, target, to, length);
    } else {
      put(target, to, get(source, from));
      put(target, to + 8, get(source, from + 8));
      if (maxLength > 16) {
        put(target, to + 16, get(source, from + 16));
        put(target, to + 24, get(source, from + 24));
      }
    }
    return to + length;
  }
}
