package dev.rowmill.internal.order;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Generates the key columns of rows alone, as sort keys: the partition's columns, and then those of
 * the order. Leading fields share the first word as far as they fit. Not thread-safe.
 */
final class KeyEncoder {
  /** Up to this many texts are sorted once, and then stand as numbers. */
  private static final long MOST_RANKED = 1 << 16;

  private final Batch batch;
  private final List<KeyField> fields = new ArrayList<>();
  private final int partitionFields;
  private final long[][] words;
  private final long[] slice;

  /** The fields that share the first word. */
  private final int packed;

  KeyEncoder(TableGenerator table) {
    TableOrder order = new TableOrder(table.slice());
    List<SortKey> keys = order.keys();
    partitionFields = table.slice().partitionBy().size();
    batch =
        table.newBatch(
            keys.stream().map(SortKey::column).toList(),
            column ->
                column
                    .node()
                    .asKeys(dictionary ->
                        dictionary.values().shape() instanceof TextVector
                            && dictionary.size() <= MOST_RANKED
                            && table.hasEveryValueAtHand(dictionary)));
    for (SortKey key : keys) {
      Vector vector = requireNonNull(batch.columns().get(key.column()));
      long[] ranks =
          vector instanceof DictionaryVector texts
              ? table
                  .resources()
                  .shared(
                      List.of(KeyEncoder.class, table.slice().column(key.column()).node()),
                      () -> ranks(texts))
              : new long[0];
      fields.add(new KeyField(vector, key.isDescending(), ranks));
    }
    int count = 1;
    for (int bits = fields.get(0).bits();
        count < fields.size() && bits + fields.get(count).bits() <= Long.SIZE;
        count++) {
      bits += fields.get(count).bits();
    }
    packed = count;
    words = new long[fields.size()][batch.capacity()];
    slice = new long[batch.capacity()];
  }

  /** Appends the keys of some rows. */
  void encode(long[] rows, int from, int to, KeyList keys) {
    encode(rows, from, to, fields.size(), keys);
  }

  /** Appends for each row the least key of its partition. */
  void encodePartitions(long[] rows, int from, int to, KeyList keys) {
    encode(rows, from, to, partitionFields, keys);
  }

  private void encode(long[] rows, int from, int to, int fieldCount, KeyList keys) {
    for (int start = from; start < to; start += slice.length) {
      int count = Math.min(slice.length, to - start);
      System.arraycopy(rows, start, slice, 0, count);
      batch.fill(slice, count);
      int first = keys.addEmpty(count);
      for (int field = 0; field < fieldCount; field++) {
        fields.get(field).firstWords(words[field], count);
      }
      for (int field = 0; field < packed; field++) {
        if (field >= fieldCount) {
          Arrays.fill(words[field], 0);
        }
        shiftIn(keys.firsts(), first, words[field], count, fields.get(field).bits());
      }
      if (fieldCount > packed || (fieldCount > 0 && fields.get(0).bits() > Long.SIZE)) {
        appendRest(count, fieldCount, keys, first);
      }
    }
  }

  /** A shift by 64 or more is only ever one of zeros. */
  private static void shiftIn(long[] firsts, int first, long[] codes, int count, int bits) {
    for (int i = 0; i < count; i++) {
      firsts[first + i] = firsts[first + i] << bits | codes[i];
    }
  }

  private void appendRest(int count, int fieldCount, KeyList keys, int first) {
    for (int i = 0; i < count; i++) {
      keys.startRest(first + i);
      fields.get(0).appendOtherWords(i, keys, first + i);
      for (int field = packed; field < fieldCount; field++) {
        keys.append(first + i, words[field][i]);
        fields.get(field).appendOtherWords(i, keys, first + i);
      }
    }
  }

  /** Equal texts have one rank. */
  private static long[] ranks(DictionaryVector keys) {
    TextVector texts = (TextVector) keys.dictionary().vector();
    byte[][] values = new byte[(int) keys.keyCount()][];
    for (int first = 0; first < values.length; first += texts.capacity()) {
      long[] asked = LongStream.range(first, values.length).limit(texts.capacity()).toArray();
      keys.dictionary().fill(asked, asked.length);
      for (int i = 0; i < asked.length; i++) {
        values[first + i] =
            Arrays.copyOfRange(texts.bytes(), texts.start(i), texts.start(i) + texts.lengths()[i]);
      }
    }
    byte[][] sorted = values.clone();
    Arrays.sort(sorted, Arrays::compareUnsigned);
    return Stream.of(values)
        .mapToLong(value -> Arrays.binarySearch(sorted, value, Arrays::compareUnsigned))
        .toArray();
  }
}
