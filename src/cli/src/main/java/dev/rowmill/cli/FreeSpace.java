package dev.rowmill.cli;

import dev.rowmill.format.Format;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Selection;
import java.io.File;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.function.ToIntBiFunction;

/** The room on a local disk. */
final class FreeSpace {
  /** Beyond any error of the estimate. */
  private static final double CLEARLY = 1.1;

  private FreeSpace() {}

  /** Empty for another file system, for a device or pipe, and where the system does not tell. */
  static OptionalLong at(Location output) throws IOException {
    if (!output.isLocal() || LocalFile.isWrittenInPlace(output.localPath())) {
      return OptionalLong.empty();
    }
    File existing = output.localPath().toFile();
    while (!existing.exists()) {
      existing = existing.getParentFile();
    }
    return existing.getTotalSpace() == 0
        ? OptionalLong.empty()
        : OptionalLong.of(existing.getUsableSpace());
  }

  /**
   * Refuses output that clearly cannot fit. It measures only where the widest possible rows would
   * not.
   */
  static void check(Location output, Request request, ToIntBiFunction<Selection, Format> parts)
      throws IOException {
    OptionalLong free = at(output);
    if (free.isPresent()
        && request.selections().stream().mapToDouble(SizeEstimate::roughlyAtMost).sum()
            > free.getAsLong()) {
      double bytes =
          request.selections().stream()
              .mapToDouble(
                  selection ->
                      SizeEstimate.bytes(
                          selection,
                          request.format(),
                          parts.applyAsInt(selection, request.format())))
              .sum();
      if (bytes > CLEARLY * free.getAsLong()) {
        throw new BadRequestException(
            "the output would take about "
                + Quantities.formatBytes(bytes)
                + ", but only "
                + Quantities.formatBytes((double) free.getAsLong())
                + " are free at "
                + output);
      }
    }
  }
}
