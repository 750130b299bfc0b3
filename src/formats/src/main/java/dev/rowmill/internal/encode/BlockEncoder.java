package dev.rowmill.internal.encode;

import dev.rowmill.spec.RowRange;
import java.io.IOException;

/** Generates and encodes blocks of a table's rows. Not thread-safe. */
public interface BlockEncoder {
  /** The most rows that a block of this file should have. It depends on the file's values alone. */
  long blockRows(RowRange file) throws IOException;

  /** An estimate of the most memory that the encoder holds. */
  long memoryBytes();

  /**
   * Hands a block to the sink, in any number of pieces, and returns what the file's footer must
   * know of it.
   */
  byte[] encode(RowRange block, ByteSink sink) throws IOException;
}
