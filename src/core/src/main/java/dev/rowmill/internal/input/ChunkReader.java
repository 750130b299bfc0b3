package dev.rowmill.internal.input;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads chunks and checks them against their index. Going forward, it keeps its stream. Not
 * thread-safe.
 */
final class ChunkReader implements Closeable {
  private final Map<String, String> copies;
  private @Nullable InputStream in;
  private String location = "";
  private long position;

  /** {@code copies} names, for some files, a plain copy to read in their place. */
  ChunkReader(Map<String, String> copies) {
    this.copies = copies;
  }

  void read(FileIndex file, FileIndex.Chunk chunk, Lines lines) throws IOException {
    String wanted = copies.getOrDefault(file.location(), file.location());
    if (in == null || !wanted.equals(location) || chunk.offset() < position) {
      close();
      in = Decompression.open(wanted, chunk.offset());
      location = wanted;
      position = chunk.offset();
    }
    try {
      in.skipNBytes(chunk.offset() - position);
      position = chunk.offset() + chunk.length();
      if (in.readNBytes(lines.reserve(chunk.length()), 0, chunk.length()) == chunk.length()
          && lines.crc32c(chunk.length()) == chunk.crc32c()) {
        lines.split(chunk.length());
        return;
      }
    } catch (EOFException cutShort) {
      // Reported below.
    }
    throw new InputChangedException(
        file.location() + ", at or after line " + (chunk.firstLine() + 1) + ",");
  }

  @Override
  public void close() throws IOException {
    if (in != null) {
      in.close();
      in = null;
    }
  }
}
