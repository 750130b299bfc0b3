package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftTable;
import dev.rowmill.internal.input.CsvHeader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table's data, under the names by which queries reach it.
 *
 * @param all its rows in their order
 * @param sample a share of them from all over, in their order
 * @param head the first of them
 */
record DataTable(
    String name,
    long rows,
    Map<String, String> types,
    List<String> folders,
    String all,
    String sample,
    String head) {
  private static final long SAMPLE_ROWS = 500_000;
  private static final long HEAD_ROWS = 100_000;

  /** Wide rows get a smaller sample, of about this many bytes in their files. */
  private static final long SAMPLE_BYTES = 50_000_000;

  /** Text is copied into Parquet, so that it is parsed once and each column can be read alone. */
  static DataTable open(DuckDb db, DataFiles source, int number, DraftTable draft) {
    String options = "union_by_name = true, hive_partitioning = " + !source.folders().isEmpty();
    String files = source.list();
    if (source.format() != DataFiles.Format.PARQUET) {
      String copy = db.scratch(number + ".parquet");
      String rows =
          source.format() == DataFiles.Format.JSON
              ? "FROM read_json(" + files + ", sample_size = -1, " + options + ")"
              : csvRows(db, source, number, draft);
      db.copy(rows, copy);
      files = copy;
      options = "hive_partitioning = false";
    }
    String all = "read_parquet(" + files + ", " + options + ")";
    long rows = db.count("SELECT count(*) FROM " + all);
    double bytes = source.files().stream().mapToLong(file -> file.toFile().length()).sum();
    long every = Math.max((rows - 1) / SAMPLE_ROWS + 1, (long) (bytes / SAMPLE_BYTES));
    String sample =
        every == 1
            ? all
            : "read_parquet("
                + db.scratch(number + ".sample.parquet")
                + ", hive_partitioning = false)";
    if (every > 1) {
      db.copy(
          "FROM "
              + all
              + " WHERE hash(file_row_number + file_index * "
              + rows
              + ") % "
              + every
              + " = 0",
          db.scratch(number + ".sample.parquet"));
    }
    return new DataTable(
        source.name(),
        rows,
        db.columnsOf("FROM " + all),
        source.folders(),
        all,
        sample,
        "(FROM " + all + " LIMIT " + HEAD_ROWS + ")");
  }

  private static String csvRows(DuckDb db, DataFiles source, int number, DraftTable draft) {
    String texts = db.scratch(number + ".texts.parquet");
    db.copy(
        source.files().stream()
            .map(file -> csvTexts(file, source.folders()))
            .collect(Collectors.joining(" UNION ALL BY NAME ")),
        texts);
    CsvColumns columns =
        new CsvColumns(db, texts, CsvHeader.ofTable(source.files().get(0).toString()), draft);
    return db.columnsOf("FROM " + texts).keySet().stream()
        .map(column -> columns.typed(column) + " AS " + DuckDb.name(column))
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + texts));
  }

  /**
   * The rows below a file's header, but for those that are empty. A column with no name is a
   * spreadsheet's margin, or an index.
   */
  private static String csvTexts(Path file, List<String> folders) {
    CsvHeader.Table header = CsvHeader.ofTable(file.toString());
    List<String> fields = IntStream.range(0, header.fields()).mapToObj(i -> "_field" + i).toList();
    Stream<String> named =
        IntStream.range(0, header.names().size())
            .filter(i -> !header.names().get(i).isEmpty())
            .mapToObj(i -> fields.get(i) + " AS " + DuckDb.name(header.names().get(i)));
    return """
    SELECT %s FROM read_csv(%s, auto_detect = false, header = false, quote = '"', escape = '"', strict_mode = false, null_padding = true, parallel = false,
      skip = %s, delim = %s, columns = {%s}, hive_partitioning = %s) WHERE trim(concat(%s)) <> ''\
    """
        .formatted(
            Stream.concat(
                    named,
                    folders.stream()
                        .map(DuckDb::name)
                        .map(folder -> folder + "::VARCHAR AS " + folder))
                .collect(Collectors.joining(", ")),
            DataFiles.quoted(file),
            header.rowsFrom(),
            DuckDb.text(String.valueOf(header.separator())),
            fields.stream().map(field -> field + ": 'VARCHAR'").collect(Collectors.joining(", ")),
            !folders.isEmpty(),
            String.join(", ", fields));
  }
}
