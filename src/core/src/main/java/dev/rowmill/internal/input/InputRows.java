package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads the input of -i: lines, or records of CSV, with or without a header. */
public final class InputRows {
  /** The name that -i gives the column of its lines. */
  public static final String COLUMN = "(input)";

  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

  private InputRows() {}

  /** Whether a file's name says that it is CSV. To Pig text, one named .tsv is plain lines. */
  public static boolean isCsv(Storage.Status file, boolean outputIsCsv) {
    String extension = Decompression.innerExtension(file.location());
    return extension.equals("csv") || (outputIsCsv && extension.equals("tsv"));
  }

  static IndexedLines read(Values.Lines lines) {
    List<Storage.Status> files =
        lines.locations().stream()
            .map(file -> new FilePattern(Location.parse(file)).single())
            .toList();
    String separator = lines.separator();
    boolean isCsv = lines.isCsv();
    boolean hasHeader = lines.hasHeader();
    // A blank line of Pig text is a row whose only field is null.
    RecordSyntax syntax = new RecordSyntax(isCsv || separator.equals(",") ? separator : "", isCsv);

    List<List<String>> heads =
        Parallel.map(
            files.size(),
            i ->
                hasHeader || (isCsv && isCsv(files.get(i), true))
                    ? head(files.get(i), syntax, separator, hasHeader)
                    : List.of());
    String header = hasHeader ? commonHeader(files, heads) : "";
    List<FileIndex> indexed =
        Indexer.rows(files, syntax, hasHeader ? namesOf(header, separator).size() : 0);
    return new IndexedLines(indexed, syntax, header);
  }

  /** The names in a header that has a character for each byte. */
  public static List<String> namesOf(String header, String separator) {
    return CsvHeader.fields(new String(header.getBytes(ISO_8859_1), UTF_8), separator);
  }

  /** A file's first two records, once they are seen to suit the separator. */
  private static List<String> head(
      Storage.Status file, RecordSyntax syntax, String separator, boolean hasHeader) {
    Decompression.checkIsText(file.location());
    try (InputStream in = Decompression.open(file.location(), 0)) {
      List<String> records = new ChunkCutter(in, 0, syntax).takeFirstRecords(2);
      if (!records.isEmpty() && !syntax.separator().isEmpty()) {
        checkSeparator(records, separator, hasHeader);
      }
      List<String> names =
          hasHeader && !records.isEmpty() ? namesOf(records.get(0), separator) : List.of();
      if (names.size() > 2 && names.stream().skip(1).allMatch(String::isBlank)) {
        throw new BadRequestException(
            "its first line names only one of its fields; remove any title above the header");
      }
      return records;
    } catch (IOException e) {
      throw IoErrors.cannotRead(file.location(), e);
    } catch (BadRequestException e) {
      throw Checks.in(e, file.location());
    }
  }

  private static void checkSeparator(List<String> records, String separator, boolean hasHeader) {
    Predicate<String> splits =
        each -> records.stream().allMatch(record -> namesOf(record, each).size() > 1);
    // Decimal commas can split rows as well, but a header with semicolons is meant so.
    Optional<String> other =
        SEPARATORS.stream()
            .filter(each -> !each.equals(separator) && splits.test(each))
            .filter(each -> !splits.test(separator) || (hasHeader && each.equals(";")))
            .findFirst();
    if (other.isPresent()) {
      String shown = other.get().replace("\t", "\\t");
      throw new BadRequestException(
          "its fields are separated by '"
              + shown
              + "', but the new ones would not be; add -s '"
              + shown
              + "', for --format csv or pig");
    }
  }

  private static String commonHeader(List<Storage.Status> files, List<List<String>> heads) {
    String header = heads.stream().flatMap(List::stream).findFirst().orElse("");
    if (header.isEmpty()) {
      throw new BadRequestException(
          "the input has no first line to take for a header; leave out --header");
    }
    for (int i = 0; i < files.size(); i++) {
      if (!heads.get(i).isEmpty() && !heads.get(i).get(0).equals(header)) {
        throw new BadRequestException(
            files.get(i).location() + " has another header than the files before it");
      }
    }
    return header;
  }
}
