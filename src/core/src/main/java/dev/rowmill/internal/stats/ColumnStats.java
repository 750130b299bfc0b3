package dev.rowmill.internal.stats;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.spec.Values;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a column of scalars.
 *
 * @param summary null if nothing could be counted
 * @param leftOut why distinct values, frequent values and the figures of a reference are missing,
 *     if they are
 */
public record ColumnStats(
    BoundColumn column, Bins bins, @Nullable Summary summary, Optional<String> leftOut) {
  public String name() {
    return column.name();
  }

  public ScalarVector shape() {
    return column.node().scalars();
  }

  public Values.@Nullable Reference reference() {
    return column.parent().map(KeySpace.Parent::reference).orElse(null);
  }

  /** The plain text of a value of the summary. */
  public String text(String value) {
    ScalarVector like = shape().withCapacity(1);
    byte[] entry = HexFormat.of().parseHex(value);
    Entries.unpack(Arrays.copyOf(entry, entry.length + Words.SLACK), 0, entry.length, like, 0);
    return CellWriter.plain(like).firstText();
  }
}
