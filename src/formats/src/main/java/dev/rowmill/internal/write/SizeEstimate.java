package dev.rowmill.internal.write;

import dev.rowmill.format.Format;
import dev.rowmill.format.Text;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The sizes of files that are not yet written, from samples that depend on the selection alone. */
public final class SizeEstimate {
  private static final int QUICK_ROWS = 1024;
  private static final int QUICK_BYTES = 4 << 20;

  /**
   * Values can grow along a table, so blocks are taken from all over it: up to this many, or bytes.
   */
  private static final int SAMPLE_BLOCKS = 8;

  private static final long SAMPLE_BYTES = 16 << 20;
  private static final long TEXT_BLOCK_ROWS = 2048;
  private static final ByteSink NOWHERE = (bytes, rows) -> {};

  private SizeEstimate() {}

  /** The size of a row, quickly. It is too high for a format that gains from longer blocks. */
  public static double rowBytes(Selection selection, Format format) {
    RowRange sample = selection.rows().take(selection.rows().from(), QUICK_ROWS);
    try (TableGenerator generator = TableGenerator.forMeasuring(selection.withRows(sample))) {
      BlockEncoder encoder = format.encoder(generator);
      BlockLog file = new BlockLog(NOWHERE);
      while (file.rows() < sample.count() && file.bytes() < QUICK_BYTES) {
        encoder.encode(
            sample.take(sample.from() + file.rows(), Math.max(16, 15 * file.rows())), file);
      }
      // The first lines of an input need not be typical, but its size is known.
      double ofInput =
          selection
              .table()
              .input()
              .filter(input -> format instanceof Text)
              .map(
                  input ->
                      input.files().stream().mapToDouble(TextFile::bytes).sum()
                          / Math.max(1, input.count()))
              .orElse(0.0);
      return Math.max(ofInput, (double) Math.max(1, file.bytes()) / Math.max(1, file.rows()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Without making a row: more than the selection takes, but for odd cases. */
  public static double roughlyAtMost(Selection selection) {
    TableGenerator table = new TableGenerator(selection);
    return (double) selection.rows().count()
        * table.columns().entrySet().stream()
            .mapToDouble(column -> column.getKey().length() + 8.0 * column.getValue().maxBytes())
            .sum();
  }

  /** The size of the selection in that many files, from whole blocks of them. */
  public static double bytes(Selection selection, Format format, int files) {
    try (EncoderMemory unused = new EncoderMemory(format);
        TableGenerator generator = TableGenerator.forMeasuring(selection)) {
      RowRange rows = selection.rows();
      RangeEncoder encoder = new RangeEncoder(generator, format);
      long empty = encoder.writeFile(rows.take(rows.from(), 0), NOWHERE);
      // Plain text gains nothing from a whole block.
      long blockRows =
          Math.min(
              format instanceof Text ? TEXT_BLOCK_ROWS : Long.MAX_VALUE,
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
