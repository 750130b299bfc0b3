package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.JsonCells;
import dev.rowmill.internal.encode.QuotingWriter;
import dev.rowmill.internal.encode.RowColumns;
import dev.rowmill.internal.encode.RowEncoder;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.CsvHeader;
import dev.rowmill.internal.input.QuotedBreaks;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.NullTextWriter;
import dev.rowmill.spec.BadRequestException;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.Set;

/**
 * RFC 4180, with LF between records and nested values as JSON. An empty string is quoted, and a
 * null is not.
 *
 * <p>With a tab as the separator it is TSV, whose readers often know no quotes: there a quote
 * inside a value stands as it is, unless the value needs quotes for another reason.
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
    if (hasHeader && table.selection().table().input().isPresent()) {
      throw new BadRequestException("a header cannot name the fields of the input; leave it out");
    }
    if (!isTsv()) {
      table.selection().table().input().ifPresent(input -> QuotedBreaks.refuse(input, separator));
    }
  }

  @Override
  public byte[] header(TableGenerator table) {
    if (!hasHeader) {
      return new byte[0];
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int left = table.columns().size();
    for (Map.Entry<String, Vector> column : table.columns().entrySet()) {
      CellWriter name = quoted(new ConstantWriter(column.getValue(), column.getKey()));
      line.writeBytes(name.firstText().getBytes(UTF_8));
      line.writeBytes((--left == 0 ? "\n" : separator).getBytes(UTF_8));
    }
    return line.toByteArray();
  }

  @Override
  public RowEncoder encoder(TableGenerator table) {
    return encoder(new RowColumns(table, this::field));
  }

  /** One that is quick to make, for a few rows. */
  RowEncoder sampler(TableGenerator table) {
    return encoder(new RowColumns(table, Set.of(), this::field));
  }

  private RowEncoder encoder(RowColumns columns) {
    return columns.joined(separator, "\n");
  }

  private CellWriter field(Vector vector) {
    return NullTextWriter.of(writer(vector), nullText);
  }

  private CellWriter writer(Vector vector) {
    if (vector instanceof ScalarVector scalars) {
      return quoted(CellWriter.plain(scalars));
    }
    // JSON holds no tab or line break, and starts with no quote.
    boolean bare = isTsv() && !nullText.startsWith("[") && !nullText.startsWith("{");
    return bare
        ? JsonCells.PLAIN.writer(vector)
        : JoinedWriter.between("\"", JsonCells.QUOTES_DOUBLED.writer(vector), "\"");
  }

  /** PigStorage would take a header for a row. */
  @Override
  public Map<String, byte[]> schemaFiles(TableGenerator table) {
    return isTsv() && !hasHeader ? PigSchema.of(table) : Map.of();
  }

  private boolean isTsv() {
    return separator.equals("\t");
  }

  private CellWriter quoted(CellWriter values) {
    return QuotingWriter.of(values, separator + (isTsv() ? "\r\n" : "\r\n\""), nullText);
  }
}
