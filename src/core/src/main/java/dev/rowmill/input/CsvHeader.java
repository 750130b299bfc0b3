package dev.rowmill.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.FileLayout;
import dev.rowmill.spec.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the header of a CSV file, and with it the separator, below any title. */
public final class CsvHeader {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int HEAD_BYTES = 1 << 19;
  private static final int HEAD_RECORDS = 50;

  private CsvHeader() {}

  /** The fields in one line of CSV. */
  public static int fieldCount(String line, String separator) {
    try {
      return CsvReader.builder()
          .fieldSeparator(separator)
          .allowExtraCharsAfterClosingQuote(true)
          .ofCsvRecord(line)
          .stream()
          .mapToInt(CsvRecord::getFieldCount)
          .findFirst()
          .orElse(1);
    } catch (CsvParseException e) {
      throw new BadRequestException("the first line of the input is not CSV");
    }
  }

  /**
   * The header is the record that names the field and has the most fields; of equals, the first. A
   * name matches whatever its case and the blanks around it, unless another matches exactly.
   */
  static FileLayout.CsvField find(String location, String name) {
    String head = head(location);
    FileLayout.@Nullable CsvField best = null;
    int bestWidth = 0;
    List<String> widest = List.of();
    for (char separator : SEPARATORS) {
      for (CsvRecord record : firstRecords(head, separator)) {
        List<String> names = record.getFields().stream().map(String::strip).toList();
        int width = usedFields(record);
        widest = width > widest.size() ? names.subList(0, width) : widest;
        List<Integer> matches = indexes(names, name::equals);
        matches = matches.isEmpty() ? indexes(names, name::equalsIgnoreCase) : matches;
        if (!matches.isEmpty() && width > bestWidth) {
          if (matches.size() > 1) {
            throw new BadRequestException(
                location
                    + ", line "
                    + record.getStartingLineNumber()
                    + ": more than one field is named '"
                    + name
                    + "'");
          }
          best =
              new FileLayout.CsvField(
                  name,
                  separator,
                  record.getStartingLineNumber() - 1,
                  matches.get(0),
                  record.getFieldCount());
          bestWidth = width;
        }
      }
    }
    if (best == null) {
      throw new BadRequestException(
          location + " has no field '" + name + "'" + Suggestions.among(name, widest));
    }
    return best;
  }

  static Iterable<CsvRecord> records(String text, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .ofCsvRecord(text);
  }

  /** The fields up to the last that is not blank. */
  static int usedFields(CsvRecord record) {
    int used = record.getFieldCount();
    while (used > 0 && record.getField(used - 1).isBlank()) {
      used--;
    }
    return used;
  }

  private static List<CsvRecord> firstRecords(String head, char separator) {
    List<CsvRecord> first = new ArrayList<>();
    try {
      for (Iterator<CsvRecord> records = records(head, separator).iterator();
          first.size() < HEAD_RECORDS && records.hasNext(); ) {
        first.add(records.next());
      }
    } catch (CsvParseException otherSeparator) {
      // Quotes stand in the wrong places unless this is the file's separator.
    }
    return first;
  }

  private static List<Integer> indexes(List<String> names, Predicate<String> wanted) {
    return IntStream.range(0, names.size()).filter(i -> wanted.test(names.get(i))).boxed().toList();
  }

  private static String head(String location) {
    Decompression.checkIsText(location);
    try (InputStream in = Decompression.open(location, 0)) {
      List<ChunkCutter.Piece> pieces = new ChunkCutter(in, 0, null).cut(HEAD_BYTES, HEAD_BYTES);
      if (pieces.isEmpty()) {
        return "";
      }
      try (InputStream again = Decompression.open(location, pieces.get(0).offset())) {
        return new String(again.readNBytes(pieces.get(0).length()), UTF_8);
      }
    } catch (IOException e) {
      throw Reasons.cannotRead(location, e);
    } catch (BadRequestException e) {
      throw e.in(location);
    }
  }
}
