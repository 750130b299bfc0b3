package dev.rowmill.internal.plan;

import dev.rowmill.spec.BadRequestException;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Rows cut evenly into parts, and the parts evenly among shards. No part is empty beside others.
 */
public record PartCounts(int shards, int parts) implements Serializable {
  public static final int MAX_PARTS = 1_000_000;
  public static final long DEFAULT_PART_BYTES = 1_000_000_000;

  /** Enough shards by default to keep a large machine busy, but none much smaller than this. */
  private static final double DEFAULT_SHARD_BYTES = 64e6;

  private static final int MAX_DEFAULT_SHARDS = 64;

  public PartCounts {
    if (shards < 1 || shards > parts || parts > MAX_PARTS) {
      throw new BadRequestException(
          "cannot cut into " + shards + " shards of " + parts + " parts in all");
    }
  }

  /** Cuts into the shards asked for, or a number that suits the size, and those into parts. */
  public static PartCounts of(
      long rows, double bytesPerRow, @Nullable Long shardsAsked, long maxPartBytes) {
    return of(rows, bytesPerRow, shardsAsked, maxPartBytes, "a larger file size");
  }

  private static PartCounts of(
      long rows, double bytesPerRow, @Nullable Long shardsAsked, long maxPartBytes, String remedy) {
    long asked = shardsAsked != null ? shardsAsked : defaultShards(rows * bytesPerRow);
    long shards = Math.max(1, Math.min(asked, rows));
    long rowsPerPart = Math.max(1, (long) (maxPartBytes / bytesPerRow));
    long partsPerShard = divideUp(divideUp(Math.max(1, rows), shards), rowsPerPart);
    double parts = Math.min((double) shards * partsPerShard, (double) Math.max(1, rows));
    if (parts > MAX_PARTS) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "%,d rows would be cut into %,.0f parts, but the limit is %,d; ask for %s",
              rows,
              parts,
              MAX_PARTS,
              shards > MAX_PARTS ? "fewer shards" : remedy));
    }
    return new PartCounts((int) shards, (int) parts);
  }

  /**
   * These counts for that many rows, or more parts in the same shards if a part would have more
   * than the most.
   */
  public PartCounts withRowsAtMost(long rows, long most) {
    PartCounts finer =
        of(
            rows,
            1,
            (long) shards,
            most,
            "a join of smaller tables, or fewer rows at a time with --range");
    return finer.parts > parts ? finer : this;
  }

  /** The first part of a shard; for {@code shard == shards}, the number of parts. */
  int firstPart(int shard) {
    return (int) ((long) parts * shard / shards);
  }

  /** The name of a part's file. Names are of one length, so that they sort in row order. */
  public String partName(int part) {
    String number = Integer.toString(part);
    int width = Math.max(5, Integer.toString(parts - 1).length());
    return "part-" + "0".repeat(width - number.length()) + number;
  }

  /** A power of two, which divides evenly among the usual numbers of cores. */
  private static long defaultShards(double bytes) {
    int shards = 1;
    while (shards < MAX_DEFAULT_SHARDS && bytes / shards > DEFAULT_SHARD_BYTES) {
      shards *= 2;
    }
    return shards;
  }

  private static long divideUp(long positive, long divisor) {
    return (positive - 1) / divisor + 1;
  }
}
