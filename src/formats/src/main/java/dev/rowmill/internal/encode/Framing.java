package dev.rowmill.internal.encode;

import dev.rowmill.internal.bind.TableSlice;
import java.util.List;
import java.util.Map;

/** What an {@link Encoding} or a {@link Container} needs of a table, and writes beside its rows. */
public interface Framing {
  /** Refuses a table that could not be read back. */
  default void check(TableSlice table) {}

  default byte[] header(TableSlice table) {
    return new byte[0];
  }

  default byte[] footer(TableSlice table, BlockLog blocks) {
    return new byte[0];
  }

  /** What stands before all tables in a stream that holds several. */
  default byte[] prologue(List<TableSlice> tables) {
    return new byte[0];
  }

  /** In such a stream, tables with a lower rank come first. */
  default int rankOf(TableSlice table) {
    return 0;
  }

  default byte[] epilogue(List<TableSlice> tables) {
    return new byte[0];
  }

  /** Small files that describe a table to its readers, by name. They lie beside its parts. */
  default Map<String, byte[]> schemaFiles(TableSlice table) {
    return Map.of();
  }
}
