package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.random.RandomBits;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of one column chunk, in which no value stands twice: Arrow would read wrong values
 * from that. Where the column comes as keys, those are numbered and only each new key's value is
 * ever made; any other is numbered by its values.
 */
final class ChunkDictionary {
  private static final int MAX_BYTES = 16 << 20;

  private final Vector leaf;
  private final PlainValues entries;
  private final KeyIds keyIds;

  /**
   * The ids of the values; null where each key has a value of its own, so that its id is its
   * entry's.
   */
  private final @Nullable KeyIds valueIds;

  /** Where keys can share a value, the entry of each key's id. */
  private final Ints entryOfKey;

  /** For values that are numbered by a hash, where each entry starts. */
  private final Ints starts;

  private final long[] scratch;
  private final int[] everyCell;
  private final int[] fresh;
  private long values;

  /** The share of the first page's values that were new. */
  private double firstShare;

  private boolean collided;

  ChunkDictionary(Vector leaf, PlainValues entries, Buffers buffers, long groupRows) {
    this.leaf = leaf;
    this.entries = entries;
    keyIds = buffers.keyIds();
    if (leaf instanceof DictionaryVector keys) {
      keyIds.expect(keys.keyCount(), groupRows);
      valueIds = keys.hasNoRepeats() ? null : buffers.keyIds();
    } else {
      valueIds = keyIds;
    }
    entryOfKey = buffers.ints();
    starts = buffers.ints();
    scratch = new long[leaf.capacity()];
    everyCell = IntStream.range(0, leaf.capacity()).toArray();
    fresh = new int[leaf.capacity()];
  }

  int size() {
    return (valueIds != null ? valueIds : keyIds).size();
  }

  /** Appends the ids of those cells of the leaf. */
  void add(int[] cells, int count, Ints page) {
    values += count;
    if (!(leaf instanceof DictionaryVector keys)) {
      addValues(keyIds, (ScalarVector) leaf, cells, count, page);
      return;
    }
    int known = keyIds.size();
    int first = page.size();
    keyIds.number(keys.keys(), cells, count, page);
    int added = keyIds.size() - known;
    System.arraycopy(keyIds.keys(), known, scratch, 0, added);
    keys.dictionary().fill(scratch, added);
    if (valueIds == null) {
      entries.add(keys.dictionary().vector(), everyCell, added);
      return;
    }
    addValues(valueIds, keys.dictionary().vector(), everyCell, added, entryOfKey);
    int[] ids = page.array();
    int[] entryIds = entryOfKey.array();
    for (int i = first; i < first + count; i++) {
      ids[i] = entryIds[ids[i]];
    }
  }

  /** Whether it can still make the chunk smaller, with that share of the group's rows seen. */
  boolean mayPay(double seen) {
    double entryBytes = (double) entries.bytes().size() / Math.max(1, size());
    double expected = values / seen;
    // Where new values come as fast as at first, as in a sorted column, they will go on so.
    boolean isSteady = firstShare > 0 && size() >= 0.995 * firstShare * (double) values;
    firstShare = firstShare > 0 ? firstShare : (double) size() / (double) Math.max(1, values);
    double finalSize = isSteady ? size() / seen : size();
    // Repeats would be about this rare among as many equally likely values as the group has cells.
    boolean repeatsAreRare = values - size() < (double) values * values / expected / 4;
    return values > 0
        && !collided
        && !repeatsAreRare
        && entries.bytes().size() <= MAX_BYTES
        && finalSize * entryBytes + expected * Ints.bitsFor(size()) / Byte.SIZE
            < expected * entryBytes;
  }

  private void addValues(KeyIds ids, ScalarVector vector, int[] cells, int count, Ints out) {
    for (int i = 0; i < count; i++) {
      scratch[cells[i]] = identity(vector, cells[i]);
    }
    int known = ids.size();
    int first = out.size();
    ids.number(scratch, cells, count, out);
    int added = 0;
    for (int i = 0; i < count; i++) {
      fresh[added] = cells[i];
      added += out.array()[first + i] == known + added ? 1 : 0;
    }
    int start = entries.bytes().size();
    entries.add(vector, fresh, added);
    if (vector instanceof TextVector text) {
      for (int i = 0; i < added; start += Integer.BYTES + text.lengths()[fresh[i++]]) {
        starts.add(start);
      }
      for (int i = 0; i < count; i++) {
        collided |= !isEntry(text, cells[i], starts.array()[out.array()[first + i]]);
      }
    } else if (vector instanceof WideVector wide) {
      for (int i = 0; i < count; i++) {
        collided |= !isEntry(wide, cells[i], out.array()[first + i]);
      }
    }
  }

  /** The value's own bits, or their hash if it has more than 64. */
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
    if (vector instanceof WideVector wide) {
      return RandomBits.redraw(wide.high()[cell]) + wide.low()[cell];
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

  /** With the hash and the upper half alike, so is the lower. */
  private boolean isEntry(WideVector wide, int cell, int id) {
    return Long.reverseBytes(Words.get(entries.bytes().array(), id * ParquetSchema.WIDE_BYTES))
        == wide.high()[cell];
  }
}
