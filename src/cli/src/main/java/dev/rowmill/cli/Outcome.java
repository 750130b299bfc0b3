package dev.rowmill.cli;

import dev.rowmill.internal.folder.Tally;
import dev.rowmill.spec.Quantities;
import java.util.Locale;

/**
 * What a run wrote.
 *
 * @param place where, in words
 */
record Outcome(Tally written, String place, long seed) {
  String closingLine(long nanos) {
    double seconds = nanos / 1e9;
    return String.format(
        Locale.ROOT,
        "Wrote %s, %s, to %s in %.2f s (%,.0f MB/s), seed %d",
        counted(written.rows(), "row"),
        Quantities.formatBytes((double) written.bytes()),
        place,
        seconds,
        written.bytes() / 1e6 / seconds,
        seed);
  }

  static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
