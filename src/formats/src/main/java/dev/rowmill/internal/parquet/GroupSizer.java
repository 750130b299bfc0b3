package dev.rowmill.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Chooses the rows of a row group, from the size of some of a file's values as plain pages. */
final class GroupSizer {
  private static final long MAX_ROWS = 1 << 20;
  private static final double GROUP_BYTES = 128e6;

  /** At least one column is held at a time, and this much of it leaves room in a heap of 128 MB. */
  private static final double COLUMN_BYTES = 25e6;

  private static final int SAMPLE_BITS = 8;
  private static final int SAMPLE_BYTES = 4 << 20;

  private final Batch batch;
  private final List<Vector> vectors;

  /** A sample can miss values that are rare and long, so it counts as holding one. */
  private final long longestText;

  GroupSizer(TableGenerator table) {
    batch = table.newBatch();
    vectors = batch.vectors();
    longestText =
        table.slice().columns().values().stream()
            .mapToLong(GroupSizer::longestText)
            .max()
            .orElse(0);
  }

  long rows(RowRange file) {
    Sample sample = sample(file);
    long widest = Math.max(LongStream.of(sample.bytes).reduce(1, Math::max), longestText);
    double all = (double) Math.max(1, LongStream.of(sample.bytes).sum());
    double fitting = sample.rows * Math.min(GROUP_BYTES / all, COLUMN_BYTES / widest);
    return Math.max(1, Math.min(MAX_ROWS, (long) fitting));
  }

  /** The plain bytes of each column in an average row. */
  double[] rowBytes(RowRange file) {
    Sample sample = sample(file);
    return LongStream.of(sample.bytes).mapToDouble(bytes -> (double) bytes / sample.rows).toArray();
  }

  @SuppressWarnings("ArrayRecordComponent") // It is only passed on.
  private record Sample(int rows, long[] bytes) {}

  private Sample sample(RowRange file) {
    long[] bytes = new long[vectors.size()];
    long all = 0;
    int rows = 0;
    for (; rows < Math.min(1 << SAMPLE_BITS, file.count()) && all < SAMPLE_BYTES; rows++) {
      // In the order of reversed bits, so that any first few are spread over the file.
      long row = file.piece(Integer.reverse(rows) >>> -SAMPLE_BITS, 1 << SAMPLE_BITS).from();
      batch.fill(row, row + 1);
      Arrays.setAll(bytes, column -> bytes[column] + bytesOf(vectors.get(column), 1));
      all = LongStream.of(bytes).sum();
    }
    return new Sample(rows, bytes);
  }

  /** A faker's limit is far above its texts, and changes with the mapping strategy. */
  private static long longestText(Vector vector) {
    return vector instanceof TextVector text && !text.profile().isFaked() ? text.maxLength() : 0;
  }

  private static long bytesOf(Vector vector, int cells) {
    if (vector instanceof StructVector struct) {
      return struct.fields().values().stream().mapToLong(field -> bytesOf(field, cells)).sum();
    }
    if (vector instanceof ListVector list) {
      int elements = list.offsets()[cells];
      // Keys that are single letters exist only once a reader has asked for them.
      long keys =
          list.form() == ListVector.Form.MAP ? bytesOf(requireNonNull(list.keys()), elements) : 0;
      return (long) Integer.BYTES * (cells + elements) + keys + bytesOf(list.elements(), elements);
    }
    if (vector instanceof TextVector text) {
      return IntStream.range(0, cells)
          .filter(i -> text.present()[i] != 0)
          .mapToLong(i -> Integer.BYTES + text.lengths()[i])
          .sum();
    }
    return (long) cells * ParquetSchema.width(((ScalarVector) vector).type());
  }
}
