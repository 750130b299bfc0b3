package dev.rowmill.format;

/** A line to a row, with a separator between its fields. */
public sealed interface Delimited extends Text permits PigText, Csv {
  /** One character. */
  String separator();

  /** What stands for a null. */
  String nullText();
}
