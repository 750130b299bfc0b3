package dev.rowmill.mapping;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.batch.Words;

/** Reads the values of keys from the chunks of a {@link MappingTable}. */
final class TableLookup implements VectorSource {
  private final byte[][] chunks;
  private final int chunkShift;
  private final int entryBytes;
  private final Vector vector;

  TableLookup(byte[][] chunks, int chunkShift, int entryBytes, Vector vector) {
    this.chunks = chunks;
    this.chunkShift = chunkShift;
    this.entryBytes = entryBytes;
    this.vector = vector;
  }

  @Override
  public Vector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    if (vector instanceof TextVector text) {
      fillText(text, keys, count);
      return;
    }
    long[] values = ((NumberVector) vector).unscaled();
    for (int i = 0; i < count; i++) {
      values[i] = Words.get(chunkOf(keys[i]), offsetOf(keys[i]));
    }
  }

  private void fillText(TextVector text, long[] keys, int count) {
    int[] lengths = text.lengths();
    for (int i = 0; i < count; i++) {
      byte[] chunk = chunkOf(keys[i]);
      int at = offsetOf(keys[i]);
      lengths[i] = (int) Words.get(chunk, at);
      Words.copy(
          chunk, at + Integer.BYTES, text.bytes(), text.start(i), lengths[i], text.maxLength());
    }
  }

  private byte[] chunkOf(long key) {
    return chunks[(int) (key >>> chunkShift)];
  }

  private int offsetOf(long key) {
    return ((int) key & ((1 << chunkShift) - 1)) * entryBytes;
  }
}
