package dev.rowmill.cli;

import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Selection;
import java.util.Locale;

/**
 * What a run wrote.
 *
 * @param place where, in words
 */
record Outcome(Selection selection, long bytes, String place) {
  String closingLine(long nanos) {
    double seconds = nanos / 1e9;
    return String.format(
        Locale.ROOT,
        "Wrote %s, %s, to %s in %.2f s (%,.0f MB/s), seed %d",
        counted(selection.rows().count(), "row"),
        Quantities.formatBytes((double) bytes),
        place,
        seconds,
        bytes / 1e6 / seconds,
        selection.spec().seed());
  }

  static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
