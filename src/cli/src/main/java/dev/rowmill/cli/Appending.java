package dev.rowmill.cli;

import dev.rowmill.format.Compressed;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Delimited;
import dev.rowmill.format.Format;
import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.input.FileStore;
import dev.rowmill.internal.input.Globs;
import dev.rowmill.internal.input.InputRows;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Values;
import java.io.File;
import java.util.List;
import java.util.Optional;

/**
 * The input of -i.
 *
 * @param patterns as the user named it
 */
record Appending(List<FilePattern> patterns, List<FileStore.Status> files) {
  /** As Hadoop does, it takes a list with commas, unless a file has that very name. */
  static Appending of(String argument, Locator locator) {
    List<FilePattern> patterns =
        (new File(argument).exists() ? List.of(argument) : Globs.splitList(argument))
            .stream().map(path -> new FilePattern(locator.locate(path))).toList();
    return new Appending(
        patterns,
        patterns.stream().flatMap(pattern -> pattern.match().stream()).distinct().toList());
  }

  /** {@code header} is what the flags or the spec say of one, if anything. */
  Values.Input read(Format format, Optional<Boolean> header) {
    Delimited text = (Delimited) Compressed.plain(format);
    Optional<FileStore.Status> csv = files.stream().filter(InputRows::isCsv).findFirst();
    if (header.isEmpty() && csv.isPresent()) {
      String choice =
          "add --header if the first line of "
              + csv.get().location()
              + " names its fields, or --no-header if it is a row";
      if (text instanceof Csv) {
        throw new BadRequestException(choice);
      }
      Failures.notice("Pig text has no header, so every line is a row; " + choice);
    }
    return InputRows.read(files, text.separator(), text instanceof Csv, header.orElse(false));
  }
}
