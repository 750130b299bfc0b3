package dev.rowmill.internal.input;

import dev.rowmill.spec.Values;
import java.io.Serializable;
import java.util.List;

/**
 * The files of a {@link Values.Lines}, read and checked. Their chunks leave the header out, and
 * count records.
 *
 * @param header the record above each file's rows, with a character for each byte; or empty
 */
public record IndexedLines(List<FileIndex> files, RecordSyntax syntax, String header)
    implements Serializable {
  public long count() {
    return files.stream().mapToLong(FileIndex::lines).sum();
  }

  public int maxBytes() {
    return files.stream().mapToInt(FileIndex::longestLine).reduce(1, Math::max);
  }
}
