package dev.rowmill.internal.input;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of lines as it was when it was indexed. Its chunks can be read alone and in any order.
 *
 * @param storedBytes its size, before any decompression
 * @param longestLine in bytes
 */
public record FileIndex(
    String location, long storedBytes, long lines, int longestLine, List<Chunk> chunks)
    implements Serializable {
  /** Whole lines. The offset is that after decompression, and lines count from 0. */
  public record Chunk(long offset, int length, long firstLine, int crc32c)
      implements Serializable {}

  public FileIndex {
    chunks = List.copyOf(chunks);
  }

  /** The size after decompression. */
  public long bytes() {
    Chunk last = chunks.isEmpty() ? null : chunks.get(chunks.size() - 1);
    return last == null ? 0 : last.offset() + last.length();
  }

  /** The hash leaves out the chunks, which are many. */
  @Override
  public int hashCode() {
    return location.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof FileIndex file
            && location.equals(file.location)
            && storedBytes == file.storedBytes
            && chunks.equals(file.chunks));
  }
}
