package dev.rowmill.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Literals;
import dev.rowmill.spec.RecordSyntax;
import dev.rowmill.spec.TextFile;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads the input of -i: lines, or records of CSV, with or without a header. */
public final class InputRows {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

  private InputRows() {}

  /** Whether a file's name says that it is CSV. */
  public static boolean isCsv(FileStore.Status file) {
    return Decompression.innerExtension(file.location()).equals("csv");
  }

  /**
   * Indexes the files.
   *
   * @param separator that of the output, which the input's fields must have too
   * @param outputIsCsv whether the output's format quotes, so that its readers take quotes for such
   */
  public static Values.Input read(
      List<FileStore.Status> files, String separator, boolean outputIsCsv, boolean hasHeader) {
    boolean isCsv = outputIsCsv || files.stream().anyMatch(InputRows::isCsv);
    // A blank line of Pig text is a row whose only field is null.
    RecordSyntax syntax = new RecordSyntax(isCsv || separator.equals(",") ? separator : "", isCsv);

    List<List<String>> heads =
        Parallel.map(
            files.size(),
            i ->
                hasHeader || isCsv(files.get(i))
                    ? head(files.get(i), syntax, separator, hasHeader)
                    : List.of());
    String header = hasHeader ? commonHeader(files, heads) : "";
    List<TextFile> indexed = Indexer.rows(files, syntax, hasHeader);
    return syntax.equals(RecordSyntax.LINES) && !hasHeader
        ? new Values.InputLines(indexed)
        : new Values.InputRecords(indexed, syntax, header);
  }

  /** A file's first two records, once they are seen to suit the separator and each other. */
  private static List<String> head(
      FileStore.Status file, RecordSyntax syntax, String separator, boolean hasHeader) {
    Decompression.checkIsText(file.location());
    try (InputStream in = Decompression.open(file.location(), 0)) {
      List<String> records = new ChunkCutter(in, 0, syntax).takeFirstRecords(2);
      List<String> texts =
          records.stream().map(record -> new String(record.getBytes(ISO_8859_1), UTF_8)).toList();
      if (isCsv(file)) {
        checkSeparator(texts, separator);
      }
      if (hasHeader
          && texts.size() == 2
          && !syntax.separator().isEmpty()
          && CsvHeader.fieldCount(texts.get(0), separator)
              != CsvHeader.fieldCount(texts.get(1), separator)) {
        throw new BadRequestException(
            "the first line, "
                + Literals.quote(texts.get(0))
                + ", has another number of fields than the next, so it is no header; remove any title above the header");
      }
      return records;
    } catch (IOException e) {
      throw Reasons.cannotRead(file.location(), e);
    } catch (BadRequestException e) {
      throw e.in(file.location());
    }
  }

  private static void checkSeparator(List<String> records, String separator) {
    Predicate<String> splits =
        each ->
            !records.isEmpty()
                && records.stream().allMatch(record -> CsvHeader.fieldCount(record, each) > 1);
    Optional<String> other =
        splits.test(separator) ? Optional.empty() : SEPARATORS.stream().filter(splits).findFirst();
    if (other.isPresent()) {
      String shown = other.get().replace("\t", "\\t");
      throw new BadRequestException(
          "its fields are separated by '"
              + shown
              + "', but the new ones would not be; add -s '"
              + shown
              + "'");
    }
  }

  private static String commonHeader(List<FileStore.Status> files, List<List<String>> heads) {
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
