package dev.rowmill.internal.entry;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.random.RandomBits;
import java.util.List;

/** Finds entries by key in the blocks that hold them, which it does not copy. Thread-safe. */
public final class EntryIndex implements Lookup {
  /** What a whole table's index takes for each entry. */
  public static final int BYTES_PER_ENTRY = Long.BYTES;

  public static final int MAX_ENTRIES = 1 << 30;

  /**
   * Places are found this many at a time before any is read, so that their cache misses overlap.
   */
  private static final int STRIDE = 64;

  private final byte[][] blocks;

  /**
   * Each a block's number and an offset in it, or 0. At the key itself for a whole table, else
   * hashed.
   */
  private final long[] places;

  private final boolean whole;
  private final int hashShift;

  private EntryIndex(List<byte[]> blocks, boolean whole) {
    this.blocks = blocks.toArray(new byte[0][]);
    this.whole = whole;
    int count = Math.toIntExact(blocks.stream().mapToLong(EntryBlock::count).sum());
    places = new long[whole ? count : Integer.highestOneBit(Math.max(1, count + count / 2)) * 2];
    hashShift = Long.numberOfLeadingZeros(places.length - 1);
    for (int number = 0; number < this.blocks.length; number++) {
      byte[] block = this.blocks[number];
      for (int left = EntryBlock.count(block), at = EntryBlock.FIRST_ENTRY;
          left > 0;
          left--, at = EntryBlock.next(block, at)) {
        long key = EntryBlock.key(block, at);
        int slot = slotOf(key);
        if (places[slot] != 0) {
          throw new IllegalStateException("key " + key + " has two entries");
        }
        places[slot] = (long) number << 32 | at;
      }
    }
  }

  /** For blocks that hold each key from 0 up. */
  public static EntryIndex ofWholeTable(List<byte[]> blocks) {
    return new EntryIndex(blocks, true);
  }

  public static EntryIndex ofSomeKeys(List<byte[]> blocks) {
    return new EntryIndex(blocks, false);
  }

  public void read(long key, EntrySink sink) {
    long place = placeOf(key);
    EntryBlock.read(blockAt(place), (int) place, sink);
  }

  public void forEach(EntrySink sink) {
    for (byte[] block : blocks) {
      EntryBlock.forEach(block, sink);
    }
  }

  @Override
  public void fill(long[] keys, int count, ScalarVector vector) {
    long[] found = new long[STRIDE];
    for (int first = 0; first < count; first += STRIDE) {
      int size = Math.min(STRIDE, count - first);
      for (int i = 0; i < size; i++) {
        found[i] = placeOf(keys[first + i]);
      }
      for (int i = 0; i < size; i++) {
        byte[] block = blockAt(found[i]);
        int at = (int) found[i];
        Entries.unpack(
            block, at + EntryBlock.ENTRY_OVERHEAD, EntryBlock.length(block, at), vector, first + i);
      }
    }
  }

  private long placeOf(long key) {
    long place = places[slotOf(key)];
    if (place == 0) {
      throw new IllegalStateException("key " + key + " has no entry");
    }
    return place;
  }

  /** The slot that holds the key, or else the free one where it belongs. */
  private int slotOf(long key) {
    if (whole) {
      return (int) key;
    }
    int slot = (int) ((key * RandomBits.GOLDEN) >>> hashShift);
    while (places[slot] != 0 && EntryBlock.key(blockAt(places[slot]), (int) places[slot]) != key) {
      slot = (slot + 1) & (places.length - 1);
    }
    return slot;
  }

  private byte[] blockAt(long place) {
    return blocks[(int) (place >>> 32)];
  }
}
