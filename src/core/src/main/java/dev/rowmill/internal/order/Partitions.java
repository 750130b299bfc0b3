package dev.rowmill.internal.order;

import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.entry.KeySet;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Finds a table's partitions among rows that are in their order. Not thread-safe. */
public final class Partitions {
  public static final int MAX_PARTITIONS = 100_000;

  /** This many rows show in well under a second whether a table has too many partitions. */
  private static final long ROWS_TO_COUNT = 1 << 24;

  private static final int STRETCH_ROWS = 1024;

  private final TableGenerator table;
  private final KeyEncoder encoder;
  private final Batch values;

  public Partitions(TableGenerator table) {
    this.table = table;
    encoder = new KeyEncoder(table);
    values = table.newBatch(table.slice().partitionBy(), BoundColumn::node);
  }

  public static void checkCount(String table, long partitions) {
    if (partitions > MAX_PARTITIONS) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%s would have more than %,d partitions; partition it by fewer or coarser columns",
              table,
              MAX_PARTITIONS));
    }
  }

  /**
   * The first position of each partition in a range, and then its end. All stretches whose ends
   * differ are halved at once, so the cost is the partitions times the logarithm of the rows.
   */
  public long[] starts(RowRange positions, LongUnaryOperator rowAt) {
    LongStream.Builder starts = LongStream.builder().add(positions.to());
    if (positions.count() > 0) {
      starts.add(positions.from());
    }
    KeyList keys = new KeyList();
    int found = 1;
    long[] ends =
        positions.count() < 2 || table.slice().partitionBy().isEmpty()
            ? new long[0]
            : new long[] {positions.from(), positions.to() - 1};
    while (ends.length > 0) {
      keys.clear();
      encoder.encodePartitions(LongStream.of(ends).map(rowAt).toArray(), 0, ends.length, keys);
      LongStream.Builder halves = LongStream.builder();
      int open = 0;
      for (int i = 0; i < ends.length; i += 2) {
        if (keys.compare(i, keys, i + 1) == 0) {
          continue;
        }
        long middle = (ends[i] + ends[i + 1]) >>> 1;
        if (middle == ends[i]) {
          starts.add(ends[i + 1]);
          found++;
        } else {
          halves.add(ends[i]).add(middle).add(middle).add(ends[i + 1]);
          open++;
        }
      }
      checkCount(table.slice().name(), (long) found + open);
      ends = halves.build().toArray();
    }
    return starts.build().sorted().toArray();
  }

  /** The folder of a row's partition, from that of the table, with a slash at its end. */
  public String folderOf(long row) {
    values.fill(new long[] {row}, 1);
    StringBuilder path = new StringBuilder();
    values
        .columns()
        .forEach((name, vector) -> path.append(HivePaths.folder(name, vector.get(0))).append('/'));
    return path.toString();
  }

  /** Refuses a table in which some rows from all over it have too many partitions already. */
  void checkCountInSample() {
    if (new TableOrder(table.slice()).mostPartitions() <= MAX_PARTITIONS) {
      return;
    }
    RowRange all = table.slice().rows();
    Optional<RowFilter> filter = table.newFilter();
    KeySet seen = new KeySet();
    KeyList keys = new KeyList();
    int partitions = 0;
    int stretches = (int) ((Math.min(all.count(), ROWS_TO_COUNT) - 1) / STRETCH_ROWS + 1);
    for (int i = 0; i < stretches; i++) {
      RowRange stretch = all.take(all.piece(i, stretches).from(), STRETCH_ROWS);
      long[] rows = LongStream.range(stretch.from(), stretch.to()).toArray();
      keys.clear();
      encoder.encodePartitions(
          rows, 0, filter.map(kept -> kept.keep(rows, rows.length)).orElse(rows.length), keys);
      for (int key = 0; key < keys.size(); key++) {
        partitions += seen.add(keys.hash(key) >>> 2) ? 1 : 0;
      }
      checkCount(table.slice().name(), partitions);
    }
  }
}
