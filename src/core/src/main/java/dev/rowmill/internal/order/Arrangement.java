package dev.rowmill.internal.order;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.RowList;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a table with partitions or an order is cut into tasks. Where its keys rise with the row, a
 * task is a range of rows. Otherwise it is a range of keys, whose rows the scans must find.
 */
public final class Arrangement implements Serializable {
  private static final long serialVersionUID = 1;

  /** A task holds the numbers of its rows, and this many take up to 160 MB. */
  public static final long MAX_SHUFFLED_FILE_ROWS = 32_000_000;

  private static final long MAX_SHUFFLED_ROWS = 100_000_000_000L;
  private static final long MAX_STREAM_ROWS = 2_000_000_000;
  private static final long MAX_GROUPED_TASK_ROWS = 4_000_000;
  private static final long SCAN_ROWS = 1 << 20;
  private static final int MAX_SCANS = 1 << 14;
  private static final long BUCKET_ROWS = 1 << 16;
  private static final long BUCKET_KEY_BYTES = 64 << 20;
  private static final int MIN_SAMPLE_ROWS = 1 << 16;
  private static final int MAX_SAMPLE_ROWS = 1 << 20;
  private static final int SAMPLES_PER_BUCKET = 16;

  /** The sizes of files are then even to within about 6%. */
  private static final int SAMPLES_PER_FILE = 256;

  private final TableSlice table;
  private final List<TaskCuts.Cut> cuts;
  private final @Nullable Buckets buckets;
  private final int partitionCount;

  /**
   * Refuses too many partitions, where a search or a sample shows them.
   *
   * @param parts the even pieces that the table would have with no partitions
   * @param fileRows the most rows of a file, with those that are left out
   */
  public Arrangement(TableSlice table, int parts, long fileRows) {
    this.table = table;
    TableOrder order = new TableOrder(table);
    TableGenerator generator = keysOf(table);
    Partitions partitions = new Partitions(generator);
    double rows = (double) Math.max(1, table.rows().count());
    double taskRows = Math.min(rows / parts, MAX_GROUPED_TASK_ROWS);
    if (!order.isShuffled()) {
      long[] starts = partitions.starts(table.rows(), row -> row);
      partitionCount = starts.length - 1;
      cuts = TaskCuts.of(starts, (double) fileRows, taskRows);
      buckets = null;
      return;
    }
    checkShuffle(table, fileRows == Long.MAX_VALUE);
    partitions.checkCountInSample();
    double files = Math.max(parts, Math.ceil(rows / fileRows));
    double bucketRows =
        (double) Math.min(BUCKET_ROWS, BUCKET_KEY_BYTES / Math.max(1, order.keyBytes()));
    double wanted = Math.max(SAMPLES_PER_FILE * files, SAMPLES_PER_BUCKET * rows / bucketRows);
    int drawn = (int) Math.min(rows, Math.max(MIN_SAMPLE_ROWS, Math.min(MAX_SAMPLE_ROWS, wanted)));
    long[] sample = sortedSample(generator, drawn);
    long[] starts =
        partitions.starts(new RowRange(0, sample.length), position -> sample[(int) position]);
    partitionCount = starts.length - 1;
    double perRow = drawn / rows;
    double keptPerRow = sample.length / rows;
    cuts =
        TaskCuts.of(
            starts,
            order.isPartitioned() ? fileRows * keptPerRow : sample.length / files,
            taskRows * keptPerRow);
    buckets = Buckets.of(sample, starts, cuts, Math.max(SAMPLES_PER_BUCKET, bucketRows * perRow));
  }

  /** A generator that holds just the files which the keys need. */
  private static TableGenerator keysOf(TableSlice table) {
    Footprint keys = new TableOrder(table).footprint();
    return new TableGenerator(
        table,
        Resources.holding(
            keys.tables()
                .filter(used -> used instanceof FileTable || keys.weights().contains(used))
                .toList()));
  }

  /** That many rows from all over the table, less those that it leaves out, in its order. */
  private static long[] sortedSample(TableGenerator table, int size) {
    RowRange all = table.slice().rows();
    RandomBits bits = table.slice().table().bits().fork("").fork("sample");
    long[] rows = new long[(int) Math.min(size, all.count())];
    for (int i = 0; i < rows.length; i++) {
      RowRange stretch = all.piece(i, rows.length);
      rows[i] = stretch.from() + RandomBits.upTo(stretch.count() - 1, bits.at(i));
    }
    int kept = table.newFilter().map(filter -> filter.keep(rows, rows.length)).orElse(rows.length);
    new RowSorter(new KeyEncoder(table)).sort(rows, kept);
    return Arrays.copyOf(rows, kept);
  }

  public TableSlice table() {
    return table;
  }

  public int tasks() {
    return cuts.size();
  }

  /**
   * The index of a task's first file in its partition. Its other files are each the first in
   * theirs.
   */
  public int fileIndex(int task) {
    return cuts.get(task).fileIndex();
  }

  /** Of a shuffled table, only those that its sample has. */
  public int partitions() {
    return partitionCount;
  }

  /** Of a shuffled table, only those that its sample has. */
  public int files() {
    return partitionCount + (int) cuts.stream().filter(cut -> cut.fileIndex() > 0).count();
  }

  public boolean isShuffled() {
    return buckets != null;
  }

  /** The rows of a task, in a table that is not shuffled. */
  public RowRange rows(int task) {
    return new RowRange(
        cuts.get(task).position(),
        task + 1 < tasks() ? cuts.get(task + 1).position() : table.rows().to());
  }

  /** About the share of the table's rows that a task has. */
  public double share(int task) {
    return buckets == null
        ? (double) rows(task).count() / Math.max(1, table.rows().count())
        : (double) (buckets.taskStarts()[task + 1] - buckets.taskStarts()[task]) / buckets.count();
  }

  /** About the memory of the sorted rows of a task. */
  public double listBytes(int task) {
    return share(task) * table.rows().count() * RowList.bytesPerRow(table.rows());
  }

  public int scans() {
    return buckets == null ? 0 : (int) Math.min(MAX_SCANS, table.rows().count() / SCAN_ROWS + 1);
  }

  public RowRange scanned(int scan) {
    return table.rows().piece(scan, scans());
  }

  /** {@code tableIndex} marks its fragments, for a task that has several tables. */
  public RowScanner newScanner(int tableIndex, TableGenerator generator) {
    return new RowScanner(tableIndex, generator, requireNonNull(buckets));
  }

  /**
   * About the bytes of all fragments. The gaps in a bucket are as long as there are buckets, and a
   * few far longer.
   */
  public double shuffledBytes() {
    return buckets == null
        ? 0
        : table.rows().count() * (Math.log(buckets.count()) / Math.log(2) + 4) / Byte.SIZE
            + 16.0 * buckets.count() * scans();
  }

  private static void checkShuffle(TableSlice table, boolean isOneFile) {
    if (isOneFile && table.rows().count() > MAX_STREAM_ROWS) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "order_by sorts up to %,d rows in one stream; write %s to a folder",
              MAX_STREAM_ROWS,
              table.name()));
    }
    if (!table.table().lines().isEmpty()) {
      throw new BadRequestException(
          "the lines of an input are read in their own order; with -i, partition_by and order_by take only columns that rise with the row");
    }
    if (table.rows().count() > MAX_SHUFFLED_ROWS) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%s has more than %,d rows, so partition_by and order_by take only columns that rise with the row, such as those with sorted: true",
              table.name(),
              MAX_SHUFFLED_ROWS));
    }
  }
}
