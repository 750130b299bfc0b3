package dev.rowmill.internal.write;

import dev.rowmill.format.Compressed;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Delimited;
import dev.rowmill.format.Format;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.io.Serializable;
import java.util.List;

/**
 * A format by its name, with all that can be set of it. What it has no use for is empty or false.
 */
public record FormatSettings(
    String name, Compression compression, String separator, String nullText, boolean hasHeader)
    implements Serializable {
  public FormatSettings {
    name = name.equals("csv") && separator.equals("\t") ? "tsv" : name;
  }

  public static FormatSettings of(Format format) {
    Format plain = format instanceof Compressed compressed ? compressed.text() : format;
    return plain instanceof Delimited text
        ? new FormatSettings(
            format.name(),
            Compression.of(format.codec()),
            text.separator(),
            text.nullText(),
            text instanceof Csv csv && csv.hasHeader())
        : new FormatSettings(format.name(), Compression.of(format.codec()), "", "", false);
  }

  public FormatSettings withLevel(int level) {
    return new FormatSettings(name, compression.atLevel(level), separator, nullText, hasHeader);
  }

  public Codec codec() {
    return compression.codec();
  }

  public FormatType type() {
    return FormatType.named(name);
  }

  /** Refuses settings that the format cannot have. */
  public Container container() {
    return type().container().apply(this);
  }

  public boolean isScript() {
    return type().is(FormatType.Trait.SCRIPT);
  }

  public boolean isPlainText() {
    return codec() == Codec.NONE && !type().is(FormatType.Trait.BINARY);
  }

  /** Refuses a table that could not be read back from this format. */
  public void check(TableSlice table) {
    for (IndexedLines lines : table.table().lines()) {
      if (!type().isDelimited() || !List.of("", separator).contains(lines.syntax().separator())) {
        throw new BadRequestException(
            "columns can be appended only to delimited text, with the separator of the input");
      }
    }
    container().check(table);
  }
}
