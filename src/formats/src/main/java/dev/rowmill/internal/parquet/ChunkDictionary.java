package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of one column chunk, in which no value stands twice: Arrow would read wrong values
 * from that. Where the column comes as keys, those are numbered and only each new key's value is
 * ever made; any other is numbered by its values.
 */
final class ChunkDictionary {
  private static final long EXACT_IN_DOUBLES = 1L << 50;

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

  /** The least value of numbers that are few enough to be keys themselves, once it is taken off. */
  private final @Nullable Long least;

  private final long[] scratch;
  private final int[] everyCell;
  private final int[] fresh;
  private final long mostEntries;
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
    if (leaf instanceof NumberVector numbers && hasFewPoints(numbers, groupRows)) {
      keyIds.expect(numbers.max() - numbers.min() + 1, groupRows);
      least = numbers.min();
      mostEntries = numbers.max() - numbers.min() + 1;
    } else {
      least = null;
      mostEntries = leaf instanceof DictionaryVector keys ? keys.keyCount() : Long.MAX_VALUE;
    }
    entryOfKey = buffers.ints();
    starts = buffers.ints();
    scratch = new long[leaf.capacity()];
    everyCell = buffers.everyCell(leaf.capacity());
    fresh = new int[leaf.capacity()];
  }

  int size() {
    return (valueIds != null ? valueIds : keyIds).size();
  }

  long mostEntries() {
    return mostEntries;
  }

  PlainValues entries() {
    return entries;
  }

  /**
   * Appends the ids of those cells of the leaf; or none and gives false, if two values have one
   * hash.
   */
  boolean add(int[] cells, int count, Ints page) {
    int first = page.size();
    number(cells, count, page);
    if (collided) {
      page.setSize(first);
    }
    return !collided;
  }

  /** Appends the plain value of each id. A width of 0 is that of texts. */
  void expand(Ints ids, int width, ByteBuilder out) {
    byte[] bytes = entries.bytes().array();
    int[] all = ids.array();
    if (width > 0 && width <= Long.BYTES) {
      byte[] plain = out.reserve((long) ids.size() * width);
      int at = out.size();
      for (int i = 0; i < ids.size(); i++, at += width) {
        Words.put(plain, at, Words.get(bytes, all[i] * width));
      }
      out.setSize(at);
      return;
    }
    int[] ends = new int[size() + 1];
    for (int id = 0; id < size(); id++) {
      ends[id + 1] = ends[id] + (width > 0 ? width : Integer.BYTES + Words.getInt(bytes, ends[id]));
    }
    for (int i = 0; i < ids.size(); i++) {
      out.write(bytes, ends[all[i]], ends[all[i] + 1] - ends[all[i]]);
    }
  }

  private void number(int[] cells, int count, Ints page) {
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

  /** Whether a table with a slot for each is small, and no two round to the same value. */
  private static boolean hasFewPoints(NumberVector numbers, long groupRows) {
    return numbers.type().kind() != Kind.FLOAT
        && numbers.min() > -EXACT_IN_DOUBLES
        && numbers.max() < EXACT_IN_DOUBLES
        && numbers.max() - numbers.min() < groupRows;
  }

  private void addValues(KeyIds ids, ScalarVector vector, int[] cells, int count, Ints out) {
    identify(vector, cells, count);
    int known = ids.size();
    int first = out.size();
    ids.number(scratch, cells, count, out);
    int added = 0;
    for (int i = 0; known + added < ids.size(); i++) {
      fresh[added] = cells[i];
      added += out.array()[first + i] == known + added ? 1 : 0;
    }
    int start = entries.bytes().size();
    entries.add(vector, fresh, added);
    if (vector instanceof TextVector text && !fitsWord(text)) {
      for (int i = 0; i < added; start += Integer.BYTES + text.lengths()[fresh[i++]]) {
        starts.add(start);
      }
      collided |= !areEntries(text, cells, count, out.array(), first);
    } else if (vector instanceof WideVector wide) {
      for (int i = 0; i < count; i++) {
        collided |= !isEntry(wide, cells[i], out.array()[first + i]);
      }
    }
  }

  /** Puts each value's own bits into the scratch array, or their hash if it has more than 64. */
  private void identify(ScalarVector vector, int[] cells, int count) {
    if (vector instanceof TextVector text) {
      boolean fits = fitsWord(text);
      for (int i = 0; i < count; i++) {
        int start = text.start(cells[i]);
        int length = text.lengths()[cells[i]];
        scratch[cells[i]] =
            fits
                ? Words.firstBytes(text.bytes(), start, length) << Byte.SIZE | length
                : hash(text.bytes(), start, length);
      }
    } else if (vector instanceof WideVector wide) {
      for (int i = 0; i < count; i++) {
        scratch[cells[i]] = RandomBits.redraw(wide.high()[cells[i]]) + wide.low()[cells[i]];
      }
    } else if (least != null || !vector.type().kind().isReal()) {
      long[] numbers = ((NumberVector) vector).unscaled();
      long offset = least != null ? least : 0;
      for (int i = 0; i < count; i++) {
        scratch[cells[i]] = numbers[cells[i]] - offset;
      }
    } else {
      for (int i = 0; i < count; i++) {
        scratch[cells[i]] = Double.doubleToRawLongBits(vector.real(cells[i]));
      }
    }
  }

  /** Whether any text and its length fit a long. */
  private static boolean fitsWord(TextVector text) {
    return text.maxLength() < Long.BYTES;
  }

  private static long hash(byte[] bytes, int start, int length) {
    long hash = length;
    for (int at = 0; at < length; at += Long.BYTES) {
      hash = RandomBits.redraw(hash ^ Words.firstBytes(bytes, start + at, length - at));
    }
    return hash;
  }

  private boolean areEntries(TextVector text, int[] cells, int count, int[] ids, int firstId) {
    byte[] bytes = entries.bytes().array();
    long differences = 0;
    // The lengths alone first, in a loop with no branch, so that its cache misses overlap.
    for (int i = 0; i < count; i++) {
      fresh[i] = starts.array()[ids[firstId + i]];
      differences |= Words.getInt(bytes, fresh[i]) ^ text.lengths()[cells[i]];
    }
    for (int i = 0; i < count && differences == 0; i++) {
      int length = text.lengths()[cells[i]];
      for (int at = 0; at < length; at += Long.BYTES) {
        differences |=
            Words.firstBytes(text.bytes(), text.start(cells[i]) + at, length - at)
                ^ Words.firstBytes(bytes, fresh[i] + Integer.BYTES + at, length - at);
      }
    }
    return differences == 0;
  }

  /** With the hash and the upper half alike, so is the lower. */
  private boolean isEntry(WideVector wide, int cell, int id) {
    return Long.reverseBytes(Words.get(entries.bytes().array(), id * ParquetSchema.WIDE_BYTES))
        == wide.high()[cell];
  }
}
