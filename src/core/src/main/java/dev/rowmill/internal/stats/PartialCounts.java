package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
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
  PartialCounts(CountPlan plan, int pass, TableGenerator table, RowRange rows, boolean ofParent) {
    String name = plan.column();
    Batch batch =
        ofParent
            ? table.newBatchOfValues(name)
            : plan.method() == CountPlan.Method.BY_KEY
                ? table.newBatchOfKeys(name)
                : table.newBatch(name);
    Vector vector = batch.vectors().get(0);
    long absent;
    if (vector instanceof DictionaryVector keys) {
      RowRange keysOfPass = new RowRange(0, keys.keyCount()).piece(pass, plan.passes());
      byKey = new long[(int) keysOfPass.count() + 1];
      absent = scan(batch, rows, count -> countKeys(keys, keysOfPass, count));
    } else if (plan.method() == CountPlan.Method.BY_VALUE
        || plan.method() == CountPlan.Method.FEW_CHILDREN) {
      absent =
          scanValues(
              batch,
              rows,
              (key, bytes, from, length) -> {
                if (plan.passes() == 1
                    || Unsigned.multiplyHigh(ValueCounts.hash(bytes, from, length), plan.passes())
                        == pass) {
                  byValue.add(bytes, from, length, ofParent ? 0 : 1, ofParent ? 1 : 0);
                }
              });
    } else {
      Summarizer summarizer = new Summarizer(new ValueOrder((ScalarVector) vector), plan.bins());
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

  /** Sums a pass up, once all its tasks are added. */
  Summary summarize(CountPlan plan, int pass, Resources resources) {
    Summarizer summarizer = new Summarizer(plan.order(), plan.bins());
    summarizer.addNulls(nulls);
    summarizer.addChildless(nullParents);
    if (plan.method() == CountPlan.Method.BY_KEY) {
      boolean noRepeats = plan.bound().dictionary().orElseThrow().hasNoRepeats();
      valuesOfKeys(
          new TableGenerator(plan.table(), resources),
          plan,
          pass,
          noRepeats ? summarizer::add : byValue::add);
    }
    if (plan.method() == CountPlan.Method.FEW_CHILDREN) {
      summarizer.addChildless(pass > 0 ? 0 : plan.bound().dictionary().orElseThrow().size());
      byValue.forEach((bytes, from, length, rows, unused) -> {
        summarizer.add(bytes, from, length, rows, 1);
        summarizer.addChildless(-1);
      });
    } else {
      byValue.forEach(summarizer::add);
    }
    return summary == null
        ? summarizer.summary()
        : summarizer.summary().plus(summary, plan.order());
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
  private void valuesOfKeys(TableGenerator table, CountPlan plan, int pass, ValueCounts.Sink sink) {
    Batch values = table.newBatchOfValues(plan.column());
    RowRange keysOfPass =
        new RowRange(0, plan.bound().dictionary().orElseThrow().size()).piece(pass, plan.passes());
    long parents = plan.bound().parent().isPresent() ? 1 : 0;
    Optional<RowFilter> ofParent = table.newFilterOfParent(plan.column());
    long[] keys = new long[values.capacity()];
    for (long key = keysOfPass.from(); key < keysOfPass.to(); ) {
      int count = 0;
      for (; key < keysOfPass.to() && count < keys.length; key++) {
        keys[count] = key;
        count += parents + byKey[(int) (key - keysOfPass.from())] > 0 ? 1 : 0;
      }
      count = ofParent.isPresent() ? ofParent.get().keep(keys, count) : count;
      values.fill(keys, count);
      pack(
          (ScalarVector) values.vectors().get(0),
          keys,
          count,
          (own, bytes, from, length) ->
              sink.accept(bytes, from, length, byKey[(int) (own - keysOfPass.from())], parents));
    }
  }

  /** Nulls, and the keys of other passes, go to a spare last place. */
  private void countKeys(DictionaryVector column, RowRange keysOfPass, int count) {
    long[] keys = column.keys();
    byte[] present = column.present();
    long[] counts = byKey;
    long first = keysOfPass.from();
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
    for (long row = rows.from(); row < rows.to(); row = batch.end()) {
      int count = batch.fill(row, rows.to());
      for (int i = 0; vector.isNullable() && i < count; i++) {
        absent += 1 + vector.present()[i];
      }
      filled.accept(count);
    }
    return absent;
  }
}
