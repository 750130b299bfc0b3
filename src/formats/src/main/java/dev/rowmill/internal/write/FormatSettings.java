package dev.rowmill.internal.write;

import dev.rowmill.format.Arrow;
import dev.rowmill.format.Compressed;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Delimited;
import dev.rowmill.format.Format;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.Compression;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.table.TableSchema;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A format by its name, with all that can be set of it. What it has no use for is empty, false or
 * 0.
 */
public record FormatSettings(
    String name,
    Compression compression,
    String separator,
    String nullText,
    boolean hasHeader,
    long rowGroupBytes)
    implements Serializable {
  private static final long MIN_ROW_GROUP_BYTES = 1000;
  private static final long MAX_ROW_GROUP_BYTES = 1L << 30;

  public FormatSettings(
      String name, Compression compression, String separator, String nullText, boolean hasHeader) {
    this(name, compression, separator, nullText, hasHeader, 0);
  }

  public FormatSettings {
    name = name.equals("csv") && separator.equals("\t") ? "tsv" : name;
  }

  public static FormatSettings of(Format format) {
    if (format instanceof Arrow arrow && arrow.isStream()) {
      return of(new Arrow(false, arrow.codec())).inStream();
    }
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

  public FormatSettings withName(String other) {
    return new FormatSettings(other, compression, separator, nullText, hasHeader, rowGroupBytes);
  }

  /** The format for a reader that cannot seek, where there is such a one. */
  public FormatSettings inStream() {
    return type().is(FormatType.Trait.ARROW) ? withName(FormatType.ARROW_STREAM) : this;
  }

  public FormatSettings withLevel(int level) {
    return new FormatSettings(
        name, compression.atLevel(level), separator, nullText, hasHeader, rowGroupBytes);
  }

  public FormatSettings withRowGroupBytes(long bytes) {
    if (!type().is(FormatType.Trait.PARQUET)) {
      throw new BadRequestException(
          "a row group's size is for parquet, iceberg and delta, but the format is " + name);
    }
    Checks.range("the bytes of a row group", bytes, MIN_ROW_GROUP_BYTES, MAX_ROW_GROUP_BYTES);
    return new FormatSettings(name, compression, separator, nullText, hasHeader, bytes);
  }

  public Optional<TableType> tableType() {
    return TableType.named(name);
  }

  /** A table with the columns that its files have. Those of Iceberg keep the partition's too. */
  public TableSlice inFiles(TableSlice table) {
    return tableType().equals(Optional.of(TableType.ICEBERG))
        ? table
        : table.withoutPartitionColumns();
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
    container().check(inFiles(table));
    tableType().ifPresent(type -> type.load().check(TableSchema.of(table)));
  }
}
