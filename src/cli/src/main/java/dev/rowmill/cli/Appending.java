package dev.rowmill.cli;

import dev.rowmill.format.Compressed;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Delimited;
import dev.rowmill.format.Format;
import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.input.FileStore;
import dev.rowmill.internal.input.Globs;
import dev.rowmill.internal.input.InputRows;
import dev.rowmill.internal.input.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Values;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/**
 * The input of -i.
 *
 * @param patterns as the user named it
 */
record Appending(List<FilePattern> patterns) {
  /** As Hadoop does, it takes a list with commas, unless a file has that very name. */
  static Appending of(String argument, Locator locator) {
    List<String> paths = isLocalFile(argument) ? List.of(argument) : Globs.splitList(argument);
    return new Appending(
        paths.stream().map(path -> new FilePattern(locator.locate(path))).toList());
  }

  /** {@code header} is what the flags or the spec say of one, if anything. */
  Values.Input read(Format format, Optional<Boolean> header) {
    List<FileStore.Status> files =
        patterns.stream().flatMap(pattern -> pattern.match().stream()).toList();
    Delimited text = (Delimited) Compressed.plain(format);
    Optional<FileStore.Status> csv =
        files.stream().filter(file -> InputRows.isCsv(file, text instanceof Csv)).findFirst();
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

  private static boolean isLocalFile(String path) {
    Location location = Location.parse(path);
    return location.isLocal() && Files.exists(location.localPath());
  }
}
