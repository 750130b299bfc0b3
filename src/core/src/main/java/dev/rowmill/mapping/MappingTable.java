package dev.rowmill.mapping;

import dev.rowmill.batch.NumberVector;
import dev.rowmill.batch.TextVector;
import dev.rowmill.batch.Vector;
import dev.rowmill.batch.VectorSource;
import dev.rowmill.batch.Words;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.io.Serializable;

/**
 * The layout of one column's domain written out: entries of one width in key order, in chunks of up
 * to 4 MB that are built and shipped one by one. A number's entry is its unscaled value; a string's
 * is its length in four bytes, then its bytes.
 */
public record MappingTable(String column, Domain domain) implements Serializable {
  private static final int MAX_CHUNK_BYTES = 4 << 20;

  public int chunkCount() {
    return Math.toIntExact(((domain.cardinality() - 1) >> chunkShift()) + 1);
  }

  /** The memory that the table takes; a double, since it can pass 2^63. */
  public double bytes() {
    return (double) domain.cardinality() * entryBytes();
  }

  /** Builds a chunk from the source that computes the domain. */
  public byte[] buildChunk(int chunk, VectorSource computed) {
    long firstKey = (long) chunk << chunkShift();
    int entries = (int) Math.min(1L << chunkShift(), domain.cardinality() - firstKey);
    int entryBytes = entryBytes();
    byte[] packed = new byte[entries * entryBytes + Words.SLACK];
    Vector vector = computed.vector();
    long[] keys = new long[vector.capacity()];
    for (int done = 0; done < entries; done += keys.length) {
      int count = Math.min(keys.length, entries - done);
      for (int i = 0; i < count; i++) {
        keys[i] = firstKey + done + i;
      }
      computed.fill(keys, count);
      for (int i = 0; i < count; i++) {
        pack(vector, i, packed, (done + i) * entryBytes);
      }
    }
    return packed;
  }

  /** A source that fills the vector from the table's chunks. */
  public VectorSource lookup(byte[][] chunks, Vector vector) {
    return new TableLookup(chunks, chunkShift(), entryBytes(), vector);
  }

  private static void pack(Vector vector, int index, byte[] packed, int at) {
    if (vector instanceof TextVector text) {
      int length = text.lengths()[index];
      Words.put(packed, at, length);
      System.arraycopy(text.bytes(), text.start(index), packed, at + Integer.BYTES, length);
    } else {
      Words.put(packed, at, ((NumberVector) vector).unscaled()[index]);
    }
  }

  private int entryBytes() {
    return domain.maxBytes() + (domain.type() == ScalarType.STRING ? Integer.BYTES : 0);
  }

  private int chunkShift() {
    return 31 - Integer.numberOfLeadingZeros(MAX_CHUNK_BYTES / entryBytes());
  }
}
