package dev.rowmill.cli;

import dev.rowmill.format.PigText;
import dev.rowmill.spec.BadRequestException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the extension of an output file or folder says about its content. */
final class FileExtensions {
  private FileExtensions() {}

  /** The format for a file of this name, given the separator that was asked for, if any. */
  static PigText formatOf(String file, @Nullable PigText asked) {
    String extension = file.substring(Math.max(0, file.lastIndexOf('.'))).toLowerCase(Locale.ROOT);
    // A colspec's values never need quotes, so the separator is all that CSV and TSV change.
    PigText implied =
        switch (extension) {
          case ".csv" -> new PigText(",");
          case ".tsv" -> new PigText("\t");
          case ".json",
              ".jsonl",
              ".parquet",
              ".avro",
              ".orc",
              ".sql",
              ".gz",
              ".zst",
              ".snappy",
              ".bz2",
              ".xz",
              ".lz4",
              ".zip" ->
              throw new BadRequestException(
                  "cannot write '"
                      + file
                      + "' as "
                      + extension
                      + ": Rowmill writes uncompressed delimited text");
          default -> PigText.DEFAULT;
        };
    return asked != null ? asked : implied;
  }
}
