package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.WideVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Kind;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of one column chunk, in which no value stands twice: Arrow would read wrong values
 * from that. Where the column comes as keys, those are numbered and only each new key's value is
 * ever made; any other is numbered by its values.
 */
final class ChunkDictionary {
  private static final int MAX_BYTES = 16 << 20;
  private static final int MIN_CHANGES = 32;

  /** What deltas must save on each value to be worth making the chunk again. */
  private static final double SECOND_PASS_BYTES = 0.5;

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
  private long values;

  /** The share of the first page's values that were new. */
  private double firstShare;

  /** What a value would take as a delta, where that is known. */
  private double deltaBytes = Double.POSITIVE_INFINITY;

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
    } else {
      least = null;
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

  /**
   * Takes the first cells of a leaf of integers, and notes what their deltas would take. It is no
   * rival to those where the cells are in order and change often.
   */
  boolean rivalsDeltas(int[] cells, int count) {
    long[] numbers =
        leaf instanceof DictionaryVector keys ? keys.keys() : ((NumberVector) leaf).unscaled();
    long leastDelta = 0;
    long greatestDelta = 0;
    int changes = 0;
    for (int i = 1; i < count; i++) {
      long delta = numbers[cells[i]] - numbers[cells[i - 1]];
      leastDelta = Math.min(leastDelta, delta);
      greatestDelta = Math.max(greatestDelta, delta);
      changes += delta != 0 ? 1 : 0;
    }
    if (changes < Math.max(MIN_CHANGES, count / 8)) {
      return true;
    }
    if (leaf instanceof NumberVector) {
      deltaBytes = Deltas.bitsFor(leastDelta, greatestDelta, entries.width()) / (double) Byte.SIZE;
    }
    return leastDelta < 0;
  }

  /** Whether it can still make the chunk smaller, with that share of the group's rows seen. */
  boolean mayPay(double seen) {
    double entryBytes = (double) entries.bytes().size() / Math.max(1, size());
    double expected = values / seen;
    // Where new values come as fast as at first, as in a sorted column, they will go on so.
    double steadyShare = deltaBytes < entryBytes ? 0.98 : 0.995;
    boolean isSteady = firstShare > 0 && size() >= steadyShare * firstShare * (double) values;
    firstShare = firstShare > 0 ? firstShare : (double) size() / (double) Math.max(1, values);
    double finalSize = isSteady ? size() / seen : size();
    // Repeats would be about this rare among as many equally likely values as the group has cells.
    boolean repeatsAreRare = values - size() < (double) values * values / expected / 4;
    return values > 0
        && !collided
        && !repeatsAreRare
        && entries.bytes().size() <= MAX_BYTES
        && finalSize * entryBytes + expected * Ints.bitsFor(size()) / Byte.SIZE
            < expected * Math.min(entryBytes, deltaBytes + SECOND_PASS_BYTES);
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
