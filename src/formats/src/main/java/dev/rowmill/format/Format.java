package dev.rowmill.format;

import dev.rowmill.generate.Batch;
import dev.rowmill.spec.Table;
import java.io.Serializable;

/** A way to write rows, with its settings. */
public sealed interface Format extends Serializable permits PigText {
  /** Refuses a table that could not be read back from this format. */
  void check(Table table);

  /** An encoder that reads the batch's vectors. */
  BatchEncoder encoder(Batch batch);
}
