package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.Words;
import java.util.Arrays;

/**
 * Packs entries into one array: their count in four bytes; then for each its key in eight, its
 * length in four, and its value; then {@link Words#SLACK}.
 */
public final class EntryBlock implements EntrySink {
  /** The bytes of an entry beside its value. */
  public static final int ENTRY_OVERHEAD = Long.BYTES + Integer.BYTES;

  static final int FIRST_ENTRY = Integer.BYTES;

  private byte[] bytes = new byte[FIRST_ENTRY + Words.SLACK];
  private int end = FIRST_ENTRY;
  private int count;

  @Override
  public void accept(long key, byte[] source, int from, int length) {
    int next = end + ENTRY_OVERHEAD + length;
    if (next + Words.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(next + Words.SLACK, end + end / 2));
    }
    Words.put(bytes, end, key);
    Words.putInt(bytes, end + Long.BYTES, length);
    System.arraycopy(source, from, bytes, end + ENTRY_OVERHEAD, length);
    end = next;
    count++;
  }

  /** The bytes of the entries so far. */
  public int bytes() {
    return end - FIRST_ENTRY;
  }

  /** Returns the block, and starts a new one. */
  public byte[] take() {
    Words.putInt(bytes, 0, count);
    Arrays.fill(bytes, end, end + Words.SLACK, (byte) 0);
    byte[] block = Arrays.copyOf(bytes, end + Words.SLACK);
    end = FIRST_ENTRY;
    count = 0;
    return block;
  }

  public static int count(byte[] block) {
    return Words.getInt(block, 0);
  }

  public static void forEach(byte[] block, EntrySink sink) {
    for (int left = count(block), at = FIRST_ENTRY; left > 0; left--, at = next(block, at)) {
      read(block, at, sink);
    }
  }

  static void read(byte[] block, int at, EntrySink sink) {
    sink.accept(key(block, at), block, at + ENTRY_OVERHEAD, length(block, at));
  }

  static long key(byte[] block, int at) {
    return Words.get(block, at);
  }

  static int length(byte[] block, int at) {
    return Words.getInt(block, at + Long.BYTES);
  }

  static int next(byte[] block, int at) {
    return at + ENTRY_OVERHEAD + length(block, at);
  }
}
