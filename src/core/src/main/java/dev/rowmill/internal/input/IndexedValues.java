package dev.rowmill.internal.input;

import dev.rowmill.internal.entry.ValueStats;
import dev.rowmill.spec.ScalarType;
import java.io.Serializable;
import java.util.List;

/**
 * The values of a file that was read and checked.
 *
 * @param firstKeys how many values come before each run of the file's chunks
 * @param hasEmpty whether any field is empty; in place of a number or the like, it holds some valid
 *     one
 */
public record IndexedValues(
    ScalarType type,
    FileIndex file,
    FileLayout layout,
    ValueStats stats,
    List<Long> firstKeys,
    boolean hasEmpty)
    implements Serializable {
  public long cardinality() {
    return stats.count();
  }
}
