package dev.rowmill.rows;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one batch at a time into rows, which share nothing with it. Not thread-safe. */
final class RowCursor {
  private final TableGenerator table;
  private final Batch batch;
  private final List<Vector> vectors;
  private final Map<String, Integer> indexes;

  RowCursor(TableGenerator table, Map<String, Integer> indexes) {
    this.table = table;
    this.indexes = indexes;
    batch = table.newBatch();
    vectors = batch.vectors();
  }

  /** The first rows of a range, as many as a batch holds. */
  List<Row> read(RowRange range) {
    int count;
    // A reader may stop at any row, so no input stays open between batches.
    try (table) {
      count = batch.fill(range.from(), range.to());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    @Nullable Object[][] values = new Object[count][];
    Row[] rows = new Row[count];
    for (int i = 0; i < count; i++) {
      values[i] = new Object[vectors.size()];
      rows[i] = new Row(batch.rowNumber(i), indexes, values[i]);
    }
    for (int column = 0; column < vectors.size(); column++) {
      Vector vector = vectors.get(column);
      for (int i = 0; i < count; i++) {
        values[i][column] = vector.get(i);
      }
    }
    return Arrays.asList(rows);
  }

  /** The position after those that the last read went through. */
  long end() {
    return batch.end();
  }
}
