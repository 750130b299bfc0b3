package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Quantities;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into chunks that end where a line does. */
final class ChunkCutter {
  /** A chunk whose place among the file's lines is not yet known. */
  record Piece(long offset, int length, int lines, int longestLine, int crc32c) {}

  private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final int READ_BYTES = 1 << 16;
  private static final int HEAD_BYTES = 16;

  /** How gzip, zstd, bzip2, xz, zip, Parquet and Avro files start. */
  private static final Pattern NOT_TEXT =
      Pattern.compile(
          "\\x1F\\x8B|\\(\\xB5/\\xFD|BZh\\d1AY|\\xFD7zXZ|PK\\x03\\x04|PAR1\\x15|Obj\\x01");

  /** A byte order mark, or Latin characters of two bytes each. */
  private static final Pattern UTF_16 =
      Pattern.compile("\\xFE\\xFF|\\xFF\\xFE|\\x00?([^\\x00]\\x00){3}");

  private final InputStream in;
  private final @Nullable Character csvSeparator;
  private final Lines buffer = new Lines();
  private long offset;
  private int filled;
  private long linesCut;

  /** The stream stands at the offset. */
  ChunkCutter(InputStream in, long offset, @Nullable Character csvSeparator) {
    this.in = in;
    this.offset = offset;
    this.csvSeparator = csvSeparator;
  }

  /** Cuts the lines that start after the offset, or at 0, and before {@code end}. */
  List<Piece> cut(long end, int chunkBytes) throws IOException {
    drop(offset == 0 ? markLength() : endOfLineAt(0));
    List<Piece> pieces = new ArrayList<>();
    while (offset < end && has(0)) {
      int least = (int) Math.min(chunkBytes, end - offset);
      int length =
          csvSeparator == null ? endOfLineAt(least - 1) : endOfRecordAt(least - 1, csvSeparator);
      buffer.split(length);
      int longest = 0;
      for (int line = 0; line < buffer.count(); line++) {
        longest = Math.max(longest, buffer.end(line) - buffer.start(line));
      }
      if (offset <= UTF_8_MARK.length
          && buffer.end(0) == length
          && Lines.find((byte) '\r', buffer.bytes(), 0, length) < length) {
        throw new BadRequestException("its lines end in CR alone; save it with LF or CRLF");
      }
      pieces.add(new Piece(offset, length, buffer.count(), longest, buffer.crc32c(length)));
      linesCut += buffer.count();
      drop(length);
    }
    return pieces;
  }

  /** The length of the byte order mark, which belongs to no line. */
  private int markLength() throws IOException {
    has(HEAD_BYTES);
    String head = new String(buffer.bytes(), 0, Math.min(filled, HEAD_BYTES), ISO_8859_1);
    if (NOT_TEXT.matcher(head).lookingAt()) {
      throw new BadRequestException(
          "it is not text; a compressed file must be named .gz, .bz2, .zst or .deflate");
    }
    if (UTF_16.matcher(head).lookingAt()) {
      throw new BadRequestException(
          "it is UTF-16, in which a line break is no single byte; save it as UTF-8");
    }
    return has(2)
            && Arrays.equals(buffer.bytes(), 0, UTF_8_MARK.length, UTF_8_MARK, 0, UTF_8_MARK.length)
        ? UTF_8_MARK.length
        : 0;
  }

  private int endOfLineAt(int position) throws IOException {
    for (int at = position; has(at); at = filled) {
      int found = Lines.find((byte) '\n', buffer.bytes(), at, filled);
      if (found < filled) {
        return found + 1;
      }
      checkLength(filled - position, "a line");
    }
    return filled;
  }

  /** A quote counts only where a field starts, or right after the one that closed it. */
  private int endOfRecordAt(int position, char separator) throws IOException {
    int openedAt = -1;
    boolean mayOpen = true;
    int at = 0;
    for (; has(at) && at - position < Table.MAX_ROW_BYTES; at++) {
      byte next = buffer.bytes()[at];
      if (openedAt >= 0) {
        openedAt = next == '"' ? -1 : openedAt;
      } else if (next == '"' && mayOpen) {
        openedAt = at;
      } else if (next == '\n' && at >= position) {
        return at + 1;
      } else {
        mayOpen = next == separator || next == '\n' || next == '\r';
      }
    }
    if (openedAt >= 0) {
      buffer.split(openedAt + 1);
      throw new BadRequestException(
          "the quote that opens on line " + (linesCut + buffer.count()) + " is never closed");
    }
    checkLength(at - position, "a record");
    return filled;
  }

  private static void checkLength(int bytes, String what) {
    if (bytes >= Table.MAX_ROW_BYTES) {
      throw new BadRequestException(
          what
              + " is longer than the limit of "
              + Quantities.formatBytes((double) Table.MAX_ROW_BYTES));
    }
  }

  /** Reads on until the buffer holds that position; false if the stream ends first. */
  private boolean has(int position) throws IOException {
    while (filled <= position) {
      // At most doubling, so that a small file takes little memory.
      int wanted = Math.max(READ_BYTES, Math.min(filled, position - filled + READ_BYTES));
      int read = in.readNBytes(buffer.reserve(filled + wanted), filled, wanted);
      if (read == 0) {
        return false;
      }
      filled += read;
    }
    return true;
  }

  private void drop(int length) {
    System.arraycopy(buffer.bytes(), length, buffer.bytes(), 0, filled - length);
    filled -= length;
    offset += length;
  }
}
