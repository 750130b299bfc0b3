package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One task's counts in one pass over a column. */
final class PartialCounts implements Serializable {
  private static final long serialVersionUID = 1;

  private final ValueCounts byValue = new ValueCounts();
  private long[] byKey = new long[0];
  private @Nullable Summary summary;
  private long nulls;
  private long nullParents;

  /** Counts some rows of the column itself, or of the one that it references. */
  PartialCounts(
      CountPlan counting, int pass, TableGenerator table, RowRange rows, boolean ofParent) {
    String name = counting.column();
    Batch batch =
        ofParent
            ? table.newBatchOfValues(name)
            : table.newBatch(
                Set.of(name), counting.way() == CountPlan.Way.BY_KEY ? Set.of(name) : Set.of());
    Vector vector = batch.vectors().get(0);
    long absent;
    if (vector instanceof DictionaryVector keys) {
      RowRange share = new RowRange(0, keys.keyCount()).piece(pass, counting.passes());
      byKey = new long[(int) share.count() + 1];
      absent = scan(batch, rows, count -> countKeys(keys, share, count));
    } else if (counting.way() == CountPlan.Way.BY_VALUE
        || counting.way() == CountPlan.Way.FEW_CHILDREN) {
      absent =
          scanValues(
              batch,
              rows,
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
              ? scan(batch, rows, count -> summarizer.addDistinct(numbers, count))
              : scanValues(
                  batch,
                  rows,
                  (key, bytes, from, length) -> summarizer.add(bytes, from, length, 1, 0));
      summary = summarizer.summary();
    }
    // Every pass sees them all.
    nulls = pass == 0 && !ofParent ? absent : 0;
    nullParents = pass == 0 && ofParent ? absent : 0;
  }

  /** Once all the tasks of a pass are added. */
  Summary summarize(CountPlan counting, int pass, Resources resources) {
    Summarizer summarizer = new Summarizer(counting.order(), counting.bins());
    summarizer.addNulls(nulls);
    summarizer.addChildless(nullParents);
    if (counting.way() == CountPlan.Way.BY_KEY) {
      boolean noRepeats = counting.bound().dictionary().orElseThrow().hasNoRepeats();
      valuesOfKeys(
          new TableGenerator(counting.table(), resources),
          counting,
          pass,
          noRepeats ? summarizer::add : byValue::add);
    }
    if (counting.way() == CountPlan.Way.FEW_CHILDREN) {
      summarizer.addChildless(
          pass > 0 ? 0 : counting.bound().parent().orElseThrow().table().rows());
      byValue.forEach(
          (bytes, from, length, rows, unused) -> {
            summarizer.add(bytes, from, length, rows, 1);
            summarizer.addChildless(-1);
          });
    } else {
      byValue.forEach(summarizer::add);
    }
    return summary == null
        ? summarizer.summary()
        : summarizer.summary().plus(summary, counting.order());
  }

  PartialCounts add(PartialCounts other, ValueOrder order) {
    nulls += other.nulls;
    nullParents += other.nullParents;
    Arrays.setAll(byKey, key -> byKey[key] + other.byKey[key]);
    other.byValue.forEach(byValue::add);
    if (summary != null && other.summary != null) {
      summary = summary.plus(other.summary, order);
    }
    return this;
  }

  /** For a reference, each key is a row of the parent. */
  private void valuesOfKeys(
      TableGenerator table, CountPlan counting, int pass, ValueCounts.Sink sink) {
    Batch values = table.newBatchOfValues(counting.column());
    RowRange share =
        new RowRange(0, counting.bound().dictionary().orElseThrow().size())
            .piece(pass, counting.passes());
    long parents = counting.bound().parent().isPresent() ? 1 : 0;
    long[] keys = new long[values.capacity()];
    for (long key = share.from(); key < share.to(); ) {
      int count = 0;
      for (; key < share.to() && count < keys.length; key++) {
        keys[count] = key;
        count += parents + byKey[(int) (key - share.from())] > 0 ? 1 : 0;
      }
      values.fill(keys, count);
      pack(
          (ScalarVector) values.vectors().get(0),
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
