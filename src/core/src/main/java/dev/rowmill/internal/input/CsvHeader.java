package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the header of a CSV file, and with it the separator, below any title. */
public final class CsvHeader {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int HEAD_BYTES = 1 << 19;
  private static final int HEAD_RECORDS = 50;

  private record Candidate(char separator, CsvRecord cells, List<CsvRecord> below) {
    long line() {
      return cells.getStartingLineNumber();
    }

    int width() {
      return usedFields(cells);
    }

    List<String> names() {
      return cells.getFields().stream().limit(width()).map(String::strip).toList();
    }

    /** Whatever the case, unless a field matches exactly. */
    List<Integer> matches(String name) {
      List<Integer> exact = indexes(names(), name::equals);
      return exact.isEmpty() ? indexes(names(), name::equalsIgnoreCase) : exact;
    }

    boolean headsATable() {
      return width() > 1
          && !below.isEmpty()
          && below.stream()
              .allMatch(next -> usedFields(next) == 0 || next.getFieldCount() >= width());
    }
  }

  /**
   * The header of a whole table.
   *
   * @param rowsFrom the lines before its first row
   * @param fields the most that a row may have
   * @param isSpaced whether a blank follows each separator
   */
  public record Table(
      char separator, List<String> names, long rowsFrom, int fields, boolean isSpaced) {}

  private CsvHeader() {}

  /**
   * Without a name to look for, the header is the first record that fills the width of those below
   * it, by the separator that gives the most fields.
   */
  public static Table ofTable(String location) {
    String head = head(location);
    Candidate header =
        SEPARATORS.stream()
            .flatMap(separator -> firstWide(separator, firstRecords(head, separator)).stream())
            .max(Comparator.comparingInt(Candidate::width).thenComparingLong(each -> -each.line()))
            .orElseThrow(() -> new BadRequestException(location + " is empty"));
    List<String> names = header.names();
    if (head.contains("\uFFFD") || head.contains("\0")) {
      throw new BadRequestException(location + " is not UTF-8; save it as UTF-8");
    }
    if (names.stream()
        .anyMatch(
            name -> name.matches("[-+]?\\d+\\.\\d+|\\d{1,3}|\\d{4}-\\d\\d-\\d\\d.*|.+@.+\\..+"))) {
      throw new BadRequestException(
          location
              + ", line "
              + header.line()
              + ": this is a row and no header; add a line of the columns' names above it");
    }
    Checks.under(
        location,
        () -> {
          Checks.distinct(
              "column",
              names.stream()
                  .filter(name -> !name.isEmpty())
                  .map(name -> name.toLowerCase(Locale.ROOT))
                  .toList());
          return names;
        });
    return new Table(
        header.separator(),
        names,
        header.line(),
        header.cells().getFieldCount() + 1,
        names.size() > 1 && header.cells().getField(1).startsWith(" "));
  }

  /** A title, or a note such as "Exported;today", is narrower than most records. */
  private static Optional<Candidate> firstWide(char separator, List<CsvRecord> records) {
    int[] widths =
        records.stream()
            .mapToInt(CsvHeader::usedFields)
            .filter(width -> width > 0)
            .sorted()
            .toArray();
    return records.stream()
        .filter(record -> widths.length > 0 && usedFields(record) >= widths[widths.length / 2])
        .findFirst()
        .map(record -> new Candidate(separator, record, List.of()));
  }

  // FastCSV offers no successor to its lenient reading of "a"b.
  @SuppressWarnings("removal")
  public static List<String> fields(String line, String separator) {
    if (separator.equals("\"")) {
      return List.of(line.split(separator, -1));
    }
    try {
      return CsvReader.builder()
          .fieldSeparator(separator)
          .allowExtraCharsAfterClosingQuote(separator.length() == 1)
          .ofCsvRecord(line)
          .stream()
          .map(CsvRecord::getFields)
          .findFirst()
          .orElse(List.of(""));
    } catch (CsvParseException e) {
      throw new BadRequestException("the first line of the input is not CSV");
    }
  }

  /**
   * The header is the first record that names the field. If that has only one field, it can be a
   * title: then a wider one is the header, if all the records below that are as wide.
   */
  static FileLayout.CsvField find(String location, String name) {
    String head = head(location);
    List<Candidate> candidates = new ArrayList<>();
    List<String> widest = List.of();
    for (char separator : SEPARATORS) {
      List<CsvRecord> records = firstRecords(head, separator);
      for (int i = 0; i < records.size(); i++) {
        Candidate candidate =
            new Candidate(separator, records.get(i), records.subList(i + 1, records.size()));
        widest = candidate.width() > widest.size() ? candidate.names() : widest;
        if (!candidate.matches(name).isEmpty()) {
          candidates.add(candidate);
        }
      }
    }
    if (candidates.isEmpty()) {
      throw new BadRequestException(
          location + " has no field '" + name + "'" + Suggestions.among(name, widest));
    }
    candidates.sort(
        Comparator.comparingLong(Candidate::line)
            .thenComparingInt(candidate -> -candidate.width()));
    Candidate first = candidates.get(0);
    Candidate header =
        first.width() > 1
            ? first
            : candidates.stream().filter(Candidate::headsATable).findFirst().orElse(first);
    List<Integer> matches = header.matches(name);
    if (matches.size() > 1) {
      throw new BadRequestException(
          location + ", line " + header.line() + ": more than one field is named '" + name + "'");
    }
    return new FileLayout.CsvField(
        name,
        header.separator(),
        header.line() - 1,
        matches.get(0),
        header.cells().getFieldCount());
  }

  static Iterable<CsvRecord> records(String text, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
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
      List<ChunkCutter.Piece> pieces =
          new ChunkCutter(in, 0, RecordSyntax.LINES).cut(HEAD_BYTES, HEAD_BYTES, 0);
      if (pieces.isEmpty()) {
        return "";
      }
      try (InputStream again = Decompression.open(location, pieces.get(0).offset())) {
        return new String(again.readNBytes(pieces.get(0).length()), UTF_8);
      }
    } catch (IOException e) {
      throw IoErrors.cannotRead(location, e);
    } catch (BadRequestException e) {
      throw Checks.in(e, location);
    }
  }
}
