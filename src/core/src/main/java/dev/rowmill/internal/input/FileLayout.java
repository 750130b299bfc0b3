package dev.rowmill.internal.input;

import dev.rowmill.spec.ScalarType;
import java.io.Serializable;

/** Where a file holds its values. Blank lines never count. */
public sealed interface FileLayout extends Serializable {
  /** Lines of a key, a tab and a value, in any order: the mapping file of Pig's DataGenerator. */
  record KeyAndValue() implements FileLayout {}

  /** A value on each line, in key order. */
  record ValuePerLine() implements FileLayout {}

  /**
   * One field of the CSV records below a header, in key order.
   *
   * @param headerLine counted from 0
   * @param index of the field among the header's {@code fields}
   */
  record CsvField(String name, char separator, long headerLine, int index, int fields)
      implements FileLayout {}

  /** Whether a field of CSV holds anything, as a boolean for each of its values. */
  record Filled(CsvField field, ScalarType type) implements FileLayout {}
}
