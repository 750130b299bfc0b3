package dev.rowmill.internal.encode;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;

/** A kind of file: a header, blocks of rows that are each encoded alone, and a footer. */
public interface Container extends Framing {
  /** The end of a part's name, with its dot; or nothing. */
  String extension();

  /** An encoder with batches of its own. */
  BlockEncoder blocks(TableGenerator table);

  /**
   * About the memory of an encoder: its batches, ready-made texts and a codec's frame, for all but
   * the very widest rows.
   */
  default long encoderBytes(TableSlice table) {
    return 16_000_000;
  }
}
