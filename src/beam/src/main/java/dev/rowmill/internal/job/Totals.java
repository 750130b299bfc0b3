package dev.rowmill.internal.job;

import java.io.Serializable;
import java.util.Collection;

/** Rows and bytes written. */
public record Totals(long rows, long bytes) implements Serializable {
  public static final Totals NONE = new Totals(0, 0);

  public static Totals of(Collection<DataFile> files) {
    return new Totals(
        files.stream().mapToLong(DataFile::rows).sum(),
        files.stream().mapToLong(DataFile::bytes).sum());
  }
}
