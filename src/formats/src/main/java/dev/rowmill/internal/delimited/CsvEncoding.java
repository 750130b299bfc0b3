package dev.rowmill.internal.delimited;

import dev.rowmill.format.Csv;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.Encoding;
import dev.rowmill.internal.encode.QuotingWriter;
import dev.rowmill.internal.encode.RecordEncoder;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.BadRequestException;
import java.util.Map;

/** The records of {@link Csv}. */
public record CsvEncoding(String separator, String nullText, boolean hasHeader)
    implements Encoding {
  public CsvEncoding {
    Delimiters.check(separator, nullText, true);
  }

  @Override
  public void check(TableSlice table) {
    if (hasHeader && table.table().lines().stream().anyMatch(lines -> lines.header().isEmpty())) {
      throw new BadRequestException(
          "the lines of "
              + table.name()
              + " were read without a header, so the output can have none; add --no-header");
    }
    HeaderLine.check(table, separator);
    if (table.columns().size() == 1 && nullText.isBlank()) {
      table
          .columns()
          .forEach((name, vector) -> {
            if (vector.isNullable()) {
              throw new BadRequestException(
                  "a null in "
                      + name
                      + (table.hasPartitionColumns()
                          ? ", the only column of "
                          : ", the only column in the files of ")
                      + table.name()
                      + ", would be a blank line, which pandas, Arrow and Spark drop; give it a text, as with --null NULL, or choose another format");
            }
          });
    }
  }

  @Override
  public byte[] header(TableSlice table) {
    return hasHeader ? HeaderLine.of(table, separator, name -> quoted(name, table)) : new byte[0];
  }

  @Override
  public RecordEncoder records(TableGenerator table) {
    return new RowColumns(
            table, this, vector -> NullTextWriter.of(writer(vector, table.slice()), nullText))
        .joined(separator, "\n");
  }

  private CellWriter writer(Vector vector, TableSlice table) {
    if (vector instanceof ScalarVector scalars) {
      return quoted(CellWriter.formatted(scalars), table);
    }
    return JoinedWriter.between("\"", JsonCells.QUOTES_DOUBLED.writer(vector), "\"");
  }

  /** PigStorage would take a header for a row, and knows no quotes. */
  @Override
  public Map<String, byte[]> schemaFiles(TableSlice table) {
    return separator.equals("\t") && !hasHeader && PigSchema.needsNoQuotes(table)
        ? PigSchema.of(table, nullText)
        : Map.of();
  }

  private CellWriter quoted(CellWriter values, TableSlice table) {
    return QuotingWriter.of(values, separator + "\r\n\"", nullText, table.columns().size() == 1);
  }
}
