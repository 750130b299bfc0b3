package dev.rowmill.internal.folder;

import java.util.List;

/** Rows and bytes written. */
public record Tally(long rows, long bytes) {
  static Tally of(List<Receipt> receipts) {
    return new Tally(
        receipts.stream().mapToLong(Receipt::rows).sum(),
        receipts.stream().mapToLong(Receipt::bytes).sum());
  }
}
