package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a stream into chunks that end where a line, or a record of CSV, does. */
final class ChunkCutter {
  /** A chunk whose place among the file's lines is not yet known. */
  record Piece(long offset, int length, int lines, int records, int longestRecord, int crc32c) {}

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
  private final RecordSyntax syntax;
  private final Lines buffer;
  private long offset;
  private int filled;
  private long linesCut;

  /** The stream stands at the offset. */
  ChunkCutter(InputStream in, long offset, RecordSyntax syntax) {
    this.in = in;
    this.offset = offset;
    this.syntax = syntax;
    buffer = new Lines(syntax);
  }

  /**
   * Cuts the records that start after the offset, or at 0, and before {@code end}. At any offset
   * but 0 it assumes that the first line break is not in quotes.
   *
   * @param headerFields those of the header, which is left out; 0 if there is none
   */
  List<Piece> cut(long end, int chunkBytes, int headerFields) throws IOException {
    if (offset == 0) {
      takeFirstRecords(headerFields > 0 ? 1 : 0);
    } else {
      drop(endOfLineAt(0));
    }
    List<Piece> pieces = new ArrayList<>();
    while (offset < end && has(0)) {
      int length = splitRecords((int) Math.min(chunkBytes, end - offset));
      int longest = 0;
      for (int line = 0; line < buffer.count(); line++) {
        longest = Math.max(longest, buffer.end(line) - buffer.start(line));
        if (headerFields > 0
            && !syntax.separator().isEmpty()
            && buffer.fields(line) != headerFields) {
          throw new BadRequestException(
              "line "
                  + lineAt(buffer.start(line))
                  + " has "
                  + buffer.fields(line)
                  + " fields and the header "
                  + headerFields
                  + ", so new values would land in other columns; mend it, or remove any title above the header");
        }
      }
      int lines = syntax.equals(RecordSyntax.LINES) ? buffer.count() : linesIn(length);
      pieces.add(new Piece(offset, length, lines, buffer.count(), longest, buffer.crc32c(length)));
      linesCut += lines;
      drop(length);
    }
    return pieces;
  }

  /** Takes up to that many records from the start of a file, with a character for each byte. */
  List<String> takeFirstRecords(int most) throws IOException {
    drop(markLength());
    int firstLine = endOfLineAt(0);
    if (Lines.find((byte) '\n', buffer.bytes(), 0, firstLine) == firstLine
        && Lines.find((byte) '\r', buffer.bytes(), 0, firstLine) < firstLine) {
      throw new BadRequestException("its lines end in CR alone; save it with LF or CRLF");
    }
    List<String> records = new ArrayList<>();
    while (records.size() < most && has(0)) {
      int length = splitRecords(1);
      if (buffer.count() > 0) {
        records.add(
            new String(
                buffer.bytes(), buffer.start(0), buffer.end(0) - buffer.start(0), ISO_8859_1));
        length = buffer.count() > 1 ? buffer.start(1) : length;
      }
      linesCut += linesIn(length);
      drop(length);
    }
    return records;
  }

  /** Splits whole records of about that many bytes, and returns where they end. */
  private int splitRecords(int bytes) throws IOException {
    for (int length = endOfLineAt(bytes - 1); ; length = endOfLineAt(2 * length)) {
      buffer.split(length);
      if (buffer.strayQuote() >= 0) {
        throw badQuote(buffer.strayQuote(), "closes in the middle of a later line's field");
      }
      if (buffer.openQuote() < 0) {
        return length;
      }
      int whole = buffer.start(buffer.count() - 1);
      if (whole > 0) {
        buffer.split(whole);
        return whole;
      }
      if (!has(length) || length >= Table.MAX_ROW_BYTES) {
        throw badQuote(buffer.openQuote(), "is never closed");
      }
    }
  }

  private BadRequestException badQuote(int position, String fault) {
    return new BadRequestException(
        "the quote that opens on line "
            + lineAt(position)
            + " "
            + fault
            + "; put the whole field in quotes, and write those inside it twice");
  }

  /** The line of a position in the buffer, counted from 1. */
  private long lineAt(int position) {
    return linesCut + linesIn(position + 1);
  }

  /** The lines that start in the buffer's first bytes. */
  private int linesIn(int length) {
    int lines = 0;
    for (int at = 0; at < length; at = Lines.find((byte) '\n', buffer.bytes(), at, length) + 1) {
      lines++;
    }
    return lines;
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
      if (filled - position >= Table.MAX_ROW_BYTES) {
        throw new BadRequestException(
            "a line is longer than the limit of "
                + Quantities.formatBytes((double) Table.MAX_ROW_BYTES));
      }
    }
    return filled;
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
