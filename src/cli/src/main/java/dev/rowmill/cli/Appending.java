package dev.rowmill.cli;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.input.CsvHeader;
import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.input.Globs;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.input.InputFiles;
import dev.rowmill.internal.input.InputRows;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The input of -i.
 *
 * @param patterns as the user named it
 */
record Appending(List<FilePattern> patterns) {
  /** As Hadoop does, it takes a list with commas, unless a file has that very name. */
  static Appending of(String argument, Console console, Locator locator) {
    Location whole = console.parse(argument);
    List<String> paths =
        whole.isLocal() && Files.exists(whole.localPath())
            ? List.of(argument)
            : Globs.splitList(argument);
    return new Appending(
        paths.stream().map(path -> new FilePattern(locator.locate(path))).toList());
  }

  /** {@code header} is what the flags or the spec say of one, if anything. */
  Values.Lines lines(FormatSettings format, Optional<Boolean> header) {
    List<Storage.Status> files =
        patterns.stream().flatMap(pattern -> pattern.match().stream()).toList();
    boolean quotes = format.type().is(FormatType.Trait.CSV);
    Optional<Storage.Status> csv =
        files.stream().filter(file -> InputRows.isCsv(file, quotes)).findFirst();
    if (header.isEmpty() && csv.isPresent()) {
      String choice =
          "add --header if the first line of "
              + csv.get().location()
              + " names its fields, or --no-header if it is a row";
      if (quotes) {
        throw new BadRequestException(choice);
      }
      Failures.notice("Pig text has no header, so every line is a row; " + choice);
    }
    boolean isCsv = quotes || csv.isPresent();
    // Plain lines have no fields, unless commas suggest quotes.
    boolean hasFields = isCsv || header.orElse(false) || format.separator().equals(",");
    return new Values.Lines(
        files.stream().map(Storage.Status::location).toList(),
        hasFields ? format.separator() : "",
        isCsv,
        header.orElse(false));
  }

  /** How many fields the input's lines have in this format, going by the first. */
  static int fieldCount(IndexedLines input, FormatSettings format) {
    return LineReader.firstLine(input)
        .or(() -> Optional.of(input.header()).filter(header -> !header.isEmpty()))
        .map(line ->
            format.type().is(FormatType.Trait.CSV)
                ? CsvHeader.fields(line, format.separator()).size()
                : line.split(Pattern.quote(format.separator()), -1).length)
        .orElse(0);
  }

  /** A spec in which one table's columns stand behind the lines, with a row for each. */
  static BoundSpec appendTo(Values.Lines lines, Spec spec, String name, InputFiles files) {
    Table table = spec.table(name);
    List<Column> columns =
        Stream.concat(Stream.of(new Column(InputRows.COLUMN, lines, 0)), table.columns().stream())
            .toList();
    return new BoundSpec(
        spec.withTable(
            new Table(
                name,
                files.of(lines).count(),
                columns,
                table.growth(),
                table.unique(),
                table.where(),
                table.partitionBy(),
                table.orderBy(),
                table.rate(),
                table.duplicates(),
                table.changes())),
        files);
  }
}
