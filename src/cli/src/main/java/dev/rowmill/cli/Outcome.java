package dev.rowmill.cli;

import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.literal.Quantities;
import java.util.Locale;

/**
 * What a run wrote.
 *
 * @param keptRows those that an earlier run had written
 */
record Outcome(Totals written, int parts, long keptRows) {
  String closingLine(String place, long seed, long nanos) {
    double seconds = nanos / 1e9;
    return String.format(
        Locale.ROOT,
        "Wrote %s, %s, to %s in %.2f s (%,.0f MB/s), seed %d",
        counted(written.rows(), "row"),
        Quantities.formatBytes((double) written.bytes()),
        place + (keptRows == 0 ? "" : " (beside " + counted(keptRows, "row") + " kept)"),
        seconds,
        written.bytes() / 1e6 / seconds,
        seed);
  }

  static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
