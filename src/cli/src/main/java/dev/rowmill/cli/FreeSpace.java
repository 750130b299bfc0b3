package dev.rowmill.cli;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.storage.LocalDraft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.write.ArrangedSize;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.BadRequestException;
import java.io.File;
import java.io.IOException;
import java.util.OptionalLong;

/** The room on a local disk. */
final class FreeSpace {
  /** Beyond any error of the estimate. */
  private static final double CLEARLY = 1.1;

  /** How much larger than its first rows a table's later ones are taken to be, at most. */
  private static final double MAX_GROWTH = 4;

  private interface Estimate {
    double bytes(TableSlice table, FormatSettings format, int files);
  }

  private FreeSpace() {}

  /** The free bytes; empty for another file system, a device or a pipe. */
  static OptionalLong at(Location output) throws IOException {
    if (!output.isLocal() || LocalDraft.isWrittenInPlace(output.localPath())) {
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
   * Refuses output that clearly cannot fit. It measures closely only where a quick look leaves
   * doubt.
   */
  static void check(Job job) throws IOException {
    Location output = job.sink().location();
    OptionalLong free = at(output);
    if (free.isPresent()
        && job.tables().stream().mapToDouble(SizeEstimate::roughlyAtMost).sum() > free.getAsLong()
        && MAX_GROWTH
                * bytes(
                    job,
                    (table, format, files) ->
                        SizeEstimate.rowBytes(table, format) * table.rows().count())
            > free.getAsLong()) {
      double bytes = bytes(job, SizeEstimate::bytes);
      if (bytes > CLEARLY * free.getAsLong()
          && job.tables().stream().anyMatch(table -> new TableOrder(table).isArranged())) {
        bytes = bytes(job, ArrangedSize::bytes);
      }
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

  private static double bytes(Job job, Estimate estimate) {
    return job.tables().stream()
        .mapToDouble(table ->
            estimate.bytes(table, job.format(), job.sink().counts(table, job.format()).parts()))
        .sum();
  }
}
