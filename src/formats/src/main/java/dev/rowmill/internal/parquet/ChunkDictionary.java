package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.random.RandomBits;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The dictionary of one column chunk. Where the column comes as keys, those are numbered and only
 * each new key's value is ever made; any other is numbered by its values.
 */
final class ChunkDictionary {
  private static final int MAX_BYTES = 32 << 20;

  private final Vector leaf;
  private final PlainValues entries;
  private final KeyIds ids;
  private final long[] scratch;
  private final int[] fresh;

  /** For values that are numbered by a hash, where each entry starts. */
  private final Ints starts = new Ints();

  private long values;

  /** The share of the first page's values that were new. */
  private double firstShare;

  private boolean collided;

  ChunkDictionary(Vector leaf, PlainValues entries, Buffers buffers, long groupRows) {
    this.leaf = leaf;
    this.entries = entries;
    ids = buffers.keyIds();
    if (leaf instanceof DictionaryVector keys) {
      ids.expect(keys.keyCount(), groupRows);
    }
    scratch = new long[leaf.capacity()];
    fresh = IntStream.range(0, leaf.capacity()).toArray();
  }

  int size() {
    return ids.size();
  }

  /** Appends the ids of those cells of the leaf. */
  void add(int[] cells, int count, Ints page) {
    int known = ids.size();
    values += count;
    if (leaf instanceof DictionaryVector keys) {
      ids.number(keys.keys(), cells, count, page);
      System.arraycopy(ids.keys(), known, scratch, 0, ids.size() - known);
      keys.dictionary().fill(scratch, ids.size() - known);

      entries.add(keys.dictionary().vector(), fresh, ids.size() - known);
      return;
    }
    ScalarVector vector = (ScalarVector) leaf;
    for (int i = 0; i < count; i++) {
      scratch[cells[i]] = identity(vector, cells[i]);
    }
    int first = page.size();
    ids.number(scratch, cells, count, page);
    int added = 0;
    for (int i = 0; i < count; i++) {
      fresh[added] = cells[i];
      added += page.array()[first + i] == known + added ? 1 : 0;
    }
    int start = entries.bytes().size();
    entries.add(vector, fresh, added);
    if (vector instanceof TextVector text) {
      for (int i = 0; i < added; start += Integer.BYTES + text.lengths()[fresh[i++]]) {
        starts.add(start);
      }
      for (int i = 0; i < count; i++) {
        collided |= !isEntry(text, cells[i], starts.array()[page.array()[first + i]]);
      }
    }
  }

  /** Whether it can still make the chunk smaller, with that share of the group's rows seen. */
  boolean mayPay(double seen) {
    double entryBytes = (double) entries.bytes().size() / Math.max(1, size());
    double expected = values / seen;
    // Where new values come as fast as they did at first, as in a sorted column, they will go on
    // so.
    boolean isSteady = firstShare > 0 && size() >= 0.995 * firstShare * (double) values;
    firstShare = firstShare > 0 ? firstShare : (double) size() / (double) Math.max(1, values);
    double finalSize = isSteady ? size() / seen : size();
    // Were there as many equally likely values as the group has cells, repeats would be about this
    // rare.
    boolean repeatsAreRare = values - size() < (double) values * values / expected / 4;
    return values > 0
        && !collided
        && !repeatsAreRare
        && entries.bytes().size() <= MAX_BYTES
        && finalSize * entryBytes + expected * Ints.bitsFor(size()) / Byte.SIZE
            < expected * entryBytes;
  }

  /** The value's own bits, or for a text their hash. */
  private static long identity(ScalarVector vector, int cell) {
    if (vector instanceof TextVector text) {
      int length = text.lengths()[cell];
      long hash = length;
      for (int at = 0; at < length; at += Long.BYTES) {
        hash =
            RandomBits.redraw(
                hash ^ Words.firstBytes(text.bytes(), text.start(cell) + at, length - at));
      }
      return hash;
    }
    return vector.type().kind().isReal()
        ? Double.doubleToRawLongBits(vector.real(cell))
        : vector.lowBits(cell);
  }

  private boolean isEntry(TextVector text, int cell, int start) {
    byte[] bytes = entries.bytes().array();
    int from = start + Integer.BYTES;
    return Arrays.equals(
        text.bytes(),
        text.start(cell),
        text.start(cell) + text.lengths()[cell],
        bytes,
        from,
        from + Words.getInt(bytes, start));
  }
}
