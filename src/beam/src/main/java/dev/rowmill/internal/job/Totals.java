package dev.rowmill.internal.job;

import java.io.Serializable;
import java.util.Collection;

/** Rows and bytes written, and the finished files among them. */
public record Totals(long rows, long bytes, int files) implements Serializable {
  public Totals(long rows, long bytes) {
    this(rows, bytes, 0);
  }

  public static final Totals NONE = new Totals(0, 0);

  public static Totals of(Collection<DataFile> files) {
    return new Totals(
        files.stream().mapToLong(DataFile::rows).sum(),
        files.stream().mapToLong(DataFile::bytes).sum(),
        files.size());
  }
}
