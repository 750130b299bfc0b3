package dev.rowmill.internal.stats;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.Guarantees;
import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One task's share of one pass over a column. */
final class Counts implements Serializable {
  private static final long serialVersionUID = 1;

  private final ValueCounts byValue = new ValueCounts();
  private long[] byKey = new long[0];
  private @Nullable Summary summary;
  private long nulls;
  private long nullParents;

  /** Counts some rows of the column itself, or of the one that it references. */
  Counts(Counting counting, int pass, Selection rows, boolean ofParent, Resources resources) {
    TableGenerator table = resources.generator(rows.spec(), rows.tableName());
    String name = ofParent ? requireNonNull(counting.reference()).column() : counting.column();
    Batch batch =
        table.newBatch(
            Set.of(name), counting.way() == Counting.Way.BY_KEY ? Set.of(name) : Set.of());
    Vector vector = batch.vectors().get(0);
    long absent;
    if (vector instanceof DictionaryVector keys) {
      RowRange share = new RowRange(0, keys.keyCount()).piece(pass, counting.passes());
      byKey = new long[(int) share.count() + 1];
      absent = scan(batch, rows.rows(), count -> countKeys(keys, share, count));
    } else if (counting.way() == Counting.Way.BY_VALUE
        || counting.way() == Counting.Way.FEW_CHILDREN) {
      absent =
          scanValues(
              batch,
              rows.rows(),
              (key, bytes, from, length) -> {
                if (counting.passes() == 1
                    || Unsigned.multiplyHigh(
                            ValueCounts.hash(bytes, from, length), counting.passes())
                        == pass) {
                  byValue.add(bytes, from, length, ofParent ? 0 : 1, ofParent ? 1 : 0);
                }
              });
    } else {
      Summarizer summarizer =
          new Summarizer(new ValueOrder((ScalarVector) vector), counting.bins());
      absent =
          vector instanceof NumberVector numbers
              ? scan(batch, rows.rows(), count -> summarizer.addDistinct(numbers, count))
              : scanValues(
                  batch,
                  rows.rows(),
                  (key, bytes, from, length) -> summarizer.add(bytes, from, length, 1, 0));
      summary = summarizer.summary();
    }
    // Every pass sees them all.
    nulls = pass == 0 && !ofParent ? absent : 0;
    nullParents = pass == 0 && ofParent ? absent : 0;
  }

  /** Sums up all the tasks of a pass. */
  static Summary sum(Counting counting, int pass, Iterator<Counts> tasks, Resources resources) {
    TableGenerator table =
        resources.generator(counting.table().spec(), counting.table().tableName());
    ValueOrder order =
        new ValueOrder((ScalarVector) requireNonNull(table.columns().get(counting.column())));
    Counts all = tasks.next();
    tasks.forEachRemaining(task -> all.add(task, order));
    Summarizer summarizer = new Summarizer(order, counting.bins());
    summarizer.addNulls(all.nulls);
    summarizer.addChildless(all.nullParents);
    if (counting.way() == Counting.Way.BY_KEY) {
      boolean noRepeats =
          Guarantees.hasNoRepeats(
              counting.table().spec(), (Values.Chosen) table.column(counting.column()).values());
      all.valuesOfKeys(table, counting, pass, noRepeats ? summarizer::add : all.byValue::add);
    }
    if (counting.way() == Counting.Way.FEW_CHILDREN) {
      summarizer.addChildless(
          pass > 0
              ? 0
              : counting.table().spec().table(requireNonNull(counting.reference()).table()).rows());
      all.byValue.forEach(
          (bytes, from, length, rows, unused) -> {
            summarizer.add(bytes, from, length, rows, 1);
            summarizer.addChildless(-1);
          });
    } else {
      all.byValue.forEach(summarizer::add);
    }
    return all.summary == null
        ? summarizer.summary()
        : summarizer.summary().plus(all.summary, order);
  }

  private void add(Counts other, ValueOrder order) {
    nulls += other.nulls;
    nullParents += other.nullParents;
    Arrays.setAll(byKey, key -> byKey[key] + other.byKey[key]);
    other.byValue.forEach(byValue::add);
    if (summary != null && other.summary != null) {
      summary = summary.plus(other.summary, order);
    }
  }

  /** For a reference, each key is a row of the parent. */
  private void valuesOfKeys(
      TableGenerator table, Counting counting, int pass, ValueCounts.Sink sink) {
    DictionaryVector column =
        (DictionaryVector)
            table.newBatch(Set.of(counting.column()), Set.of(counting.column())).vectors().get(0);
    RowRange share = new RowRange(0, column.keyCount()).piece(pass, counting.passes());
    long parents = counting.reference() == null ? 0 : 1;
    long[] keys = new long[column.capacity()];
    for (long key = share.from(); key < share.to(); ) {
      int count = 0;
      for (; key < share.to() && count < keys.length; key++) {
        keys[count] = key;
        count += parents + byKey[(int) (key - share.from())] > 0 ? 1 : 0;
      }
      column.dictionary().fill(keys, count);
      pack(
          column.dictionary().vector(),
          keys,
          count,
          (own, bytes, from, length) ->
              sink.accept(bytes, from, length, byKey[(int) (own - share.from())], parents));
    }
  }

  /** Nulls, and the keys of other passes, go to a spare last place. */
  private void countKeys(DictionaryVector column, RowRange share, int count) {
    long[] keys = column.keys();
    byte[] present = column.present();
    long[] counts = byKey;
    long first = share.from();
    for (int i = 0; i < count; i++) {
      counts[
          (int) Math.min(counts.length - 1, ((keys[i] - first) | ~present[i]) & Long.MAX_VALUE)]++;
    }
  }

  private static long scanValues(Batch batch, RowRange rows, EntrySink sink) {
    ScalarVector vector = (ScalarVector) batch.vectors().get(0);
    long[] cells = LongStream.range(0, batch.capacity()).toArray();
    EntrySink present =
        (cell, bytes, from, length) -> {
          if (vector.present()[(int) cell] != 0) {
            sink.accept(cell, bytes, from, length);
          }
        };
    return scan(batch, rows, count -> pack(vector, cells, count, present));
  }

  private static void pack(ScalarVector vector, long[] keys, int count, EntrySink sink) {
    // An expression can give -0, which equals 0.
    for (int i = 0; vector instanceof RealVector reals && i < count; i++) {
      reals.values()[i] += 0.0;
    }
    Entries.pack(vector, keys, count, sink);
  }

  /** Hands on each batch's size, and returns how many cells were null. */
  private static long scan(Batch batch, RowRange rows, IntConsumer filled) {
    Vector vector = batch.vectors().get(0);
    long absent = 0;
    for (long row = rows.from(); row < rows.to(); ) {
      int count = batch.fill(row, rows.to());
      for (int i = 0; vector.isNullable() && i < count; i++) {
        absent += 1 + vector.present()[i];
      }
      filled.accept(count);
      row += count;
    }
    return absent;
  }
}
