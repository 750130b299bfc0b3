package dev.rowmill.internal.write;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.FileIndex;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The sizes of files that are not yet written, from samples that depend on the slice alone. */
public final class SizeEstimate {
  private static final int QUICK_ROWS = 1024;
  private static final int QUICK_BYTES = 4 << 20;

  /**
   * Values can grow along a table, so blocks are taken from all over it: up to this many, or bytes.
   */
  private static final int SAMPLE_BLOCKS = 8;

  private static final long SAMPLE_BYTES = 16 << 20;
  private static final long TEXT_BLOCK_ROWS = 2048;

  /** In place of the quick rows, where some are left out or more care is needed. */
  private static final int LONG_SAMPLE_ROWS = 1 << 16;

  /** The share of the rows that a where keeps is taken from the middles of this many stretches. */
  private static final int FILTER_STRETCHES = 256;

  private static final int STRETCH_ROWS = 1024;
  private static final ByteSink NOWHERE = (bytes, rows) -> {};

  private SizeEstimate() {}

  /** The rows that are written: exactly, unless a where leaves some out. */
  public static long rows(TableSlice slice) {
    RowRange rows = slice.rows();
    if (!slice.table().isFiltered() || rows.count() == 0) {
      return rows.count();
    }
    RowFilter filter = TableGenerator.forMeasuring(slice).newFilter().orElseThrow();
    long seen = 0;
    long kept = 0;
    for (int i = 0; i < FILTER_STRETCHES; i++) {
      RowRange stretch = rows.piece(i, FILTER_STRETCHES);
      RowRange sample =
          stretch.take(
              stretch.from() + Math.max(0, stretch.count() - STRETCH_ROWS) / 2, STRETCH_ROWS);
      seen += sample.count();
      kept += filter.count(sample);
    }
    return Math.round((double) kept / seen * rows.count());
  }

  /** The rows of all together, or as many as a long can count. */
  public static long rows(List<TableSlice> tables) {
    return tables.stream()
        .mapToLong(SizeEstimate::rows)
        .reduce(0, (sum, rows) -> sum + Math.min(rows, Long.MAX_VALUE - sum));
  }

  /**
   * The size of a row, with those that are left out counted too, quickly. It is too high for a
   * format that gains from longer blocks.
   */
  public static double rowBytes(TableSlice slice, FormatSettings format) {
    return rowBytes(slice, format, slice.table().isFiltered() ? LONG_SAMPLE_ROWS : QUICK_ROWS);
  }

  /** The size of a row from a longer block, which is near what it takes in a large file. */
  public static double closerRowBytes(TableSlice slice, FormatSettings format) {
    return rowBytes(slice, format, LONG_SAMPLE_ROWS);
  }

  private static double rowBytes(TableSlice slice, FormatSettings format, int sampleRows) {
    RowRange sample = slice.rows().take(slice.rows().from(), sampleRows);
    try (TableGenerator generator = TableGenerator.forMeasuring(slice.withRows(sample))) {
      BlockEncoder encoder = format.container().blocks(generator);
      BlockLog file = new BlockLog(NOWHERE);
      long rows = 0;
      while (rows < sample.count() && file.bytes() < QUICK_BYTES) {
        RowRange next = sample.take(sample.from() + rows, Math.max(16, 15 * rows));
        encoder.encode(next, file);
        rows += next.count();
      }
      // The first lines of an input need not be typical, but its size is known.
      double ofInput =
          slice.table().lines().stream()
              .filter(input -> format.isPlainText())
              .mapToDouble(input ->
                  input.files().stream().mapToDouble(FileIndex::bytes).sum()
                      / Math.max(1, input.count()))
              .sum();
      return Math.max(ofInput, (double) Math.max(1, file.bytes()) / Math.max(1, rows));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An upper bound on the slice's size, but for odd cases, without making a row. */
  public static double roughlyAtMost(TableSlice slice) {

    return (double) slice.rows().count()
        * slice.columns().entrySet().stream()
            .mapToDouble(column -> column.getKey().length() + 8.0 * column.getValue().maxBytes())
            .sum();
  }

  /** The size of the slice in that many files, from whole blocks of them. */
  public static double bytes(TableSlice slice, FormatSettings format, int files) {
    try (EncoderMemory unused = new EncoderMemory(format, slice, 1);
        TableGenerator generator = TableGenerator.forMeasuring(slice)) {
      RowRange rows = slice.rows();
      FileEncoder encoder = new FileEncoder(generator, format);
      long empty = encoder.writeFile(rows.take(rows.from(), 0), 1, NOWHERE);
      // Plain text gains nothing from a whole block.
      long blockRows =
          Math.min(
              format.isPlainText() && !slice.table().isFiltered()
                  ? TEXT_BLOCK_ROWS
                  : Long.MAX_VALUE,
              encoder.blockRows(rows.piece(0, files)));
      int samples = (int) Math.min(SAMPLE_BLOCKS, rows.count() / blockRows);
      double bytes = 0;
      int taken = 0;
      for (; taken < samples && (bytes < SAMPLE_BYTES || Integer.bitCount(taken) > 1); taken++) {
        // In the order of reversed bits, so that the first 2, 4 or 8 are evenly spread.
        RowRange stretch =
            rows.piece(samples < SAMPLE_BLOCKS ? taken : Integer.reverse(taken) >>> 29, samples);
        RowRange block = rows.take(stretch.from() + (stretch.count() - blockRows) / 2, blockRows);
        bytes +=
            (double)
                (encoder.writeFile(
                        NOWHERE,
                        file -> file.note(file.bytes(), encoder.blocks().encode(block, file)))
                    - empty);
      }
      return (double) empty * files + (taken == 0 ? 0 : bytes / taken / blockRows * rows.count());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
