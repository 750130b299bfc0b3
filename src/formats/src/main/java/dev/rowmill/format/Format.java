package dev.rowmill.format;

import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.generate.TableGenerator;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A way to write rows, with its settings. A file is a header, blocks of rows that are each encoded
 * alone, and a footer.
 */
public sealed interface Format extends Serializable permits Text, Compressed, Avro, Parquet {
  /** The end of a part's name, with its dot; or nothing. */
  String extension();

  /** Refuses a table that could not be read back from this format. */
  void check(TableGenerator table);

  default byte[] header(TableGenerator table) {
    return new byte[0];
  }

  /** An encoder with batches of its own. */
  BlockEncoder encoder(TableGenerator table);

  default byte[] footer(TableGenerator table, BlockLog blocks) {
    return new byte[0];
  }

  /** What stands before all tables in a stream that holds several. */
  default byte[] prologue(List<TableGenerator> tables) {
    return new byte[0];
  }

  default byte[] epilogue(List<TableGenerator> tables) {
    return new byte[0];
  }

  /** Whether one stream holds any number of tables. Such a format has no parts. */
  default boolean isScript() {
    return false;
  }

  /** Small files that describe a table to its readers, by name. They lie beside its parts. */
  default Map<String, byte[]> schemaFiles(TableGenerator table) {
    return Map.of();
  }
}
