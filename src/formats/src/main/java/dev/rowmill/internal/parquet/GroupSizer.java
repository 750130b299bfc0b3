package dev.rowmill.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.RowFilter;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Chooses the rows of a row group, from the size of some of a file's values as plain pages. */
final class GroupSizer {
  static final long MAX_ROWS = 1 << 20;

  /** Those of a group where the sample found no row that is kept. */
  private static final long UNSEEN_ROWS = 1 << 14;

  /** With a lower one, a block would take too long to look through. */
  private static final double MIN_KEPT_SHARE = 1.0 / 64;

  private static final double GROUP_BYTES = 128e6;

  /** At least one column is held at a time, and this much of it leaves room in a heap of 128 MB. */
  private static final double COLUMN_BYTES = 25e6;

  /** A few rows are looked at first, and many if those are small. */
  private static final int FEW_SAMPLES = 8;

  private static final int SAMPLES = 256;

  /** Where rows are left out, a sample is the first that is kept among this many. */
  private static final int FILTER_ROWS = 256;

  /**
   * @param rows the most of a group
   * @param rowBytes the plain bytes of each column in an average row
   * @param keptShare about that of the rows which the table keeps, and above 0
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Size(long rows, double[] rowBytes, double keptShare) {}

  private static final int SAMPLE_BYTES = 4 << 20;

  private final Batch batch;
  private final @Nullable RowFilter filter;
  private final List<Vector> vectors;

  /** A sample can miss values that are rare and long, so it counts as holding one. */
  private final long longestText;

  GroupSizer(TableGenerator table) {
    batch = table.newBatch();
    filter = table.newFilter().orElse(null);
    vectors = batch.vectors();
    longestText =
        table.slice().columns().values().stream()
            .mapToLong(GroupSizer::longestText)
            .max()
            .orElse(0);
  }

  Size measure(RowRange file) {
    Size few = measure(file, FEW_SAMPLES);
    return Arrays.stream(few.rowBytes).sum() * SAMPLES > SAMPLE_BYTES
        ? few
        : measure(file, SAMPLES);
  }

  /** In rising order, since a row can cost more when it comes before the last. */
  private Size measure(RowRange file, int samples) {
    long[] bytes = new long[vectors.size()];
    long[] found = new long[FILTER_ROWS];
    long[] sampled = new long[samples];
    int rows = 0;
    long seen = 0;
    long kept = 0;
    for (int sample = 0; sample < samples; sample++) {
      RowRange piece = file.piece(sample, samples);
      RowRange stretch = piece.take(piece.from(), FILTER_ROWS);
      found[0] = piece.from();
      long count =
          filter == null
              ? stretch.count()
              : filter.scan(stretch.from(), stretch.to(), found, FILTER_ROWS);
      seen += stretch.count();
      kept += count;
      if (count > 0) {
        sampled[rows++] = found[0];
      }
    }
    for (int first = 0; first < rows; first += batch.capacity()) {
      int count = Math.min(batch.capacity(), rows - first);
      batch.fill(Arrays.copyOfRange(sampled, first, first + count), count);
      Arrays.setAll(bytes, column -> bytes[column] + bytesOf(vectors.get(column), count));
    }
    int taken = Math.max(1, rows);
    long widest = Math.max(LongStream.of(bytes).reduce(1, Math::max), longestText);
    double fitting =
        taken
            * Math.min(
                GROUP_BYTES / Math.max(1, LongStream.of(bytes).sum()), COLUMN_BYTES / widest);
    return new Size(
        Math.max(1, Math.min(rows > 0 ? MAX_ROWS : UNSEEN_ROWS, (long) fitting)),
        LongStream.of(bytes).mapToDouble(sum -> (double) sum / taken).toArray(),
        Math.max(MIN_KEPT_SHARE, (kept + 1.0) / (seen + 1)));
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
