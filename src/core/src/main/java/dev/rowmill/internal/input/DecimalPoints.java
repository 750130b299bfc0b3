package dev.rowmill.internal.input;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;

/**
 * Tells from all the numbers of a file whether its points could group thousands, as in 330.000. One
 * such as 0.25 shows that they mark decimals. Thread-safe.
 */
final class DecimalPoints {
  private final ValueFile file;
  private volatile boolean marksDecimals;
  private volatile boolean hasPointless;
  private volatile boolean hasTrailingZero;

  /** The first number that could be read both ways, and its line. */
  private String doubtful = "";

  private long doubtfulLine = Long.MAX_VALUE;

  DecimalPoints(ValueFile file) {
    this.file = file;
  }

  /** Notes a value that was read as a number. */
  void see(String number, long line) {
    if (marksDecimals || !file.type().kind().isNumber()) {
      return;
    }
    if (number.indexOf('.') < 0) {
      // Spreadsheets write a zero without its decimals.
      if (!hasPointless && !number.strip().equals("0")) {
        hasPointless = true;
      }
    } else if (Literals.mayGroupThousands(number)) {
      doubt(number, line);
    } else {
      marksDecimals = true;
    }
  }

  /**
   * Refuses a doubtful number among integers, where semicolons hint at such a locale, and where
   * some end in a zero and others have no point, which no one way of writing decimals gives.
   */
  synchronized void check() {
    boolean hasSemicolons =
        file.layout() instanceof FileLayout.CsvField field && field.separator() == ';';
    if (!marksDecimals
        && !doubtful.isEmpty()
        && (file.type().kind().isInteger() || hasSemicolons || (hasPointless && hasTrailingZero))) {
      throw Checks.in(
          Literals.ambiguousPoint(doubtful),
          file.file().location() + ", line " + (doubtfulLine + 1));
    }
  }

  private synchronized void doubt(String number, long line) {
    if (number.strip().endsWith("0")) {
      hasTrailingZero = true;
    }
    if (line < doubtfulLine) {
      doubtful = number;
      doubtfulLine = line;
    }
  }
}
