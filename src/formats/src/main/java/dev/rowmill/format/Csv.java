package dev.rowmill.format;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.JsonCells;
import dev.rowmill.internal.encode.QuotingWriter;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.encode.RowEncoder;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.CsvHeader;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.BadRequestException;
import java.util.Map;

/**
 * RFC 4180, with LF between records and nested values as JSON. An empty string is quoted, and a
 * null is not. With a tab as the separator it is TSV.
 */
public record Csv(String separator, String nullText, boolean hasHeader) implements Delimited {
  public static final Csv DEFAULT = new Csv(",", "", true);
  public static final Csv TABS = new Csv("\t", "", true);

  public Csv {
    Delimited.check(separator, nullText);
    if ((separator + nullText).contains("\"")) {
      throw new BadRequestException(
          "in CSV, the separator and the text of a null cannot hold a quote");
    }
  }

  @Override
  public String extension() {
    return isTsv() ? ".tsv" : ".csv";
  }

  @Override
  public int fieldCount(String line) {
    return CsvHeader.fieldCount(line, separator);
  }

  @Override
  public void check(TableGenerator table) {
    if (hasHeader
        && table
            .selection()
            .table()
            .input()
            .filter(input -> input.header().isEmpty())
            .isPresent()) {
      throw new BadRequestException(
          "the input was read without a header, so the output can have none");
    }
    HeaderLine.check(table, separator);
    if (table.columns().size() == 1 && nullText.isBlank()) {
      table
          .columns()
          .forEach(
              (name, vector) -> {
                if (vector.isNullable()) {
                  throw new BadRequestException(
                      "a null in "
                          + name
                          + ", the only column of "
                          + table.selection().tableName()
                          + ", would be a blank line, which pandas, Arrow and Spark drop; give it a text, as with --null NULL, or choose another format");
                }
              });
    }
  }

  @Override
  public byte[] header(TableGenerator table) {
    return hasHeader ? HeaderLine.of(table, separator, name -> quoted(name, table)) : new byte[0];
  }

  @Override
  public RowEncoder encoder(TableGenerator table) {
    return new RowColumns(table, vector -> NullTextWriter.of(writer(vector, table), nullText))
        .joined(separator, "\n");
  }

  private CellWriter writer(Vector vector, TableGenerator table) {
    if (vector instanceof ScalarVector scalars) {
      return quoted(CellWriter.plain(scalars), table);
    }
    return JoinedWriter.between("\"", JsonCells.QUOTES_DOUBLED.writer(vector), "\"");
  }

  /** PigStorage would take a header for a row, and knows no quotes. */
  @Override
  public Map<String, byte[]> schemaFiles(TableGenerator table) {
    return isTsv() && !hasHeader && PigSchema.needsNoQuotes(table)
        ? PigSchema.of(table, nullText)
        : Map.of();
  }

  private boolean isTsv() {
    return separator.equals("\t");
  }

  private CellWriter quoted(CellWriter values, TableGenerator table) {
    return QuotingWriter.of(values, separator + "\r\n\"", nullText, table.columns().size() == 1);
  }
}
