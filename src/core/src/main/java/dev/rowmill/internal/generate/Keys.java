package dev.rowmill.internal.generate;

import org.jspecify.annotations.Nullable;

/**
 * The keys that a column's rows have picked.
 *
 * @param cardinality how many keys there are; for a reference, the parent's rows
 * @param present a mask of the rows that are not null, or null if none is
 * @param parent for a reference, the parent's table at these keys
 */
@SuppressWarnings(
    "ArrayRecordComponent") // Masks are shared with the steps that fill them, and never compared.
record Keys(
    Rows rows,
    long cardinality,
    byte @Nullable [] present,
    @Nullable Scope parent,
    @Nullable Orphans orphans) {
  /**
   * The rows that match no parent.
   *
   * @param matched a mask of the others
   * @param parent the parent's table at their keys, and for an orphan at a row past its end
   */
  record Orphans(byte[] matched, Scope parent) {}
}
