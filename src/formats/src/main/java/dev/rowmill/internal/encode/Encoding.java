package dev.rowmill.internal.encode;

import dev.rowmill.internal.generate.TableGenerator;

/**
 * Turns rows into records. It also gives the text that belongs around them, if a container has room
 * for any.
 */
public interface Encoding extends Framing {
  /** An encoder with a batch of its own. */
  RecordEncoder records(TableGenerator table);
}
