package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns chunks of a file into entries, and knows the line that it is at. */
final class ValueParser {
  private static final int MAX_KEY_DIGITS = 18;

  private final ScalarType type;
  private final FileLayout layout;
  private final EntrySink sink;
  private final @Nullable DecimalPoints points;
  private long nextKey;
  private long line;
  private boolean hasSeenEmpty;

  /** {@code points} is there while the file is first checked. */
  ValueParser(
      ScalarType type,
      FileLayout layout,
      long firstKey,
      @Nullable DecimalPoints points,
      EntrySink sink) {
    this.points = points;
    this.type = type;
    this.layout = layout;
    this.sink = sink;
    nextKey = firstKey;
  }

  /** The line at hand, counted from 0. */
  long line() {
    return line;
  }

  boolean hasSeenEmpty() {
    return hasSeenEmpty;
  }

  /** Any valid value, for a field that is null. */
  private String standIn() {
    Kind kind = type.kind();
    return kind.hasLength()
        ? ""
        : kind == Kind.UUID
            ? new UUID(0, 0).toString()
            : kind == Kind.BOOLEAN ? "false" : Literals.show(type, BigDecimal.ZERO);
  }

  void checkText(Lines lines, FileIndex.Chunk chunk) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer bytes = ByteBuffer.wrap(lines.bytes(), 0, chunk.length());
    CharBuffer discarded = CharBuffer.allocate(8192);
    CoderResult result;
    do {
      result = decoder.decode(bytes, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      lines.split(bytes.position() + 1);
      line = chunk.firstLine() + lines.count() - 1;
      throw new BadRequestException("this is not UTF-8; save the file as UTF-8");
    }
  }

  void parse(Lines lines, FileIndex.Chunk chunk) {
    if (layout instanceof FileLayout.CsvField field) {
      parseRecords(lines, chunk, field, type);
      return;
    }
    if (layout instanceof FileLayout.Filled filled) {
      parseRecords(lines, chunk, filled.field(), filled.type());
      return;
    }
    byte[] bytes = lines.bytes();
    for (int i = 0; i < lines.count(); i++) {
      line = chunk.firstLine() + i;
      int start = lines.start(i);
      int end = lines.end(i);
      if (isBlank(bytes, start, end)) {
        continue;
      }
      if (layout instanceof FileLayout.ValuePerLine) {
        emit(nextKey++, bytes, start, end);
        continue;
      }
      int tab = Lines.find((byte) '\t', bytes, start, end);
      if (tab == end) {
        throw new BadRequestException(
            "expected a key, a tab and a value, but there is no tab in "
                + Literals.quote(text(bytes, start, end)));
      }
      emit(key(bytes, start, tab), bytes, tab + 1, end);
    }
  }

  private void parseRecords(
      Lines lines, FileIndex.Chunk chunk, FileLayout.CsvField field, ScalarType ofField) {
    String text = new String(lines.bytes(), 0, chunk.length(), UTF_8);
    long firstLine = chunk.firstLine();
    line = firstLine;
    try {
      for (CsvRecord record : CsvHeader.records(text, field.separator())) {
        line = firstLine + record.getStartingLineNumber() - 1;
        int used = CsvHeader.usedFields(record);
        // The parser skips empty lines, so a lone empty field was a pair of quotes.
        boolean isEmptyString =
            ofField.kind() == Kind.STRING
                && field.fields() == 1
                && record.getFields().equals(List.of(""));
        if (line <= field.headerLine() || (used == 0 && !isEmptyString)) {
          continue;
        }
        if (used > field.fields() || record.getFieldCount() <= field.index()) {
          throw new BadRequestException(
              "this record has "
                  + record.getFieldCount()
                  + " fields, but the header has "
                  + field.fields());
        }
        String value = record.getField(field.index());
        boolean isEmpty = ofField.kind().hasLength() ? value.isEmpty() : value.isBlank();
        hasSeenEmpty |= isEmpty;
        emit(
            nextKey++,
            layout instanceof FileLayout.Filled
                ? String.valueOf(!isEmpty)
                : isEmpty ? standIn() : value);
      }
    } catch (CsvParseException e) {
      if (e.getCause() instanceof BadRequestException refusal) {
        throw refusal;
      }
      throw new BadRequestException(
          "the next record has a misplaced quote; a field that starts with one ends with one, and has those inside it written twice");
    }
  }

  private void emit(long key, byte[] bytes, int from, int to) {
    if (type.kind() == Kind.STRING) {
      sink.accept(key, bytes, from, to - from);
    } else {
      emit(key, text(bytes, from, to));
    }
  }

  private void emit(long key, String value) {
    sink.accept(key, Literals.bytes(type, value));
    if (points != null) {
      points.see(value, line);
    }
  }

  private static long key(byte[] bytes, int from, int to) {
    long key = 0;
    int at = from;
    for (; at < to && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      key = 10 * key + bytes[at] - '0';
    }
    if (at == to && to > from && to - from <= MAX_KEY_DIGITS) {
      return key;
    }
    try {
      return Literals.value(ScalarType.LONG, text(bytes, from, to)).longValue();
    } catch (BadRequestException e) {
      throw new BadRequestException(
          "the key "
              + Literals.quote(text(bytes, from, to))
              + " is not a whole number; a mapping file has no header or title");
    }
  }

  private static boolean isBlank(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  private static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }
}
