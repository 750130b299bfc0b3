package dev.rowmill.internal.profile;

import dev.rowmill.internal.input.CsvHeader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
  static DataTable open(DuckDb db, DataFiles source, int number) {
    String options = "union_by_name = true, hive_partitioning = " + !source.folders().isEmpty();
    String files = source.list();
    if (source.format() != DataFiles.Format.PARQUET) {
      String copy = db.scratch(number + ".parquet");
      String rows =
          source.format() == DataFiles.Format.JSON
              ? "FROM read_json(" + files + ", sample_size = -1, " + options + ")"
              : csvRows(db, source, number);
      db.run("COPY (" + rows + ") TO " + copy + " (COMPRESSION lz4, ROW_GROUP_SIZE 50000)");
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
      db.run(
          "COPY (FROM "
              + all
              + " WHERE hash(file_row_number + file_index * "
              + rows
              + ") % "
              + every
              + " = 0) TO "
              + db.scratch(number + ".sample.parquet")
              + " (COMPRESSION lz4, ROW_GROUP_SIZE 50000)");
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

  private static String csvRows(DuckDb db, DataFiles source, int number) {
    List<String> parts = new ArrayList<>();
    boolean hasSemicolons = false;
    List<String> names = new ArrayList<>();
    for (Path file : source.files()) {
      CsvHeader.Table header = CsvHeader.ofTable(file.toString());
      hasSemicolons |= header.separator() == ';';
      names = header.names();
      String columns =
          IntStream.range(0, header.fields())
              .mapToObj(i -> "c" + i + ": 'VARCHAR'")
              .collect(Collectors.joining(", "));
      String named =
          IntStream.range(0, names.size())
              .filter(i -> !header.names().get(i).isEmpty())
              .mapToObj(i -> "c" + i + " AS " + DuckDb.name(header.names().get(i)))
              .collect(Collectors.joining(", "));
      String folders =
          source.folders().stream()
              .map(folder -> ", " + DuckDb.name(folder) + "::VARCHAR AS " + DuckDb.name(folder))
              .collect(Collectors.joining());
      String filled =
          IntStream.range(0, header.fields())
              .mapToObj(i -> "c" + i)
              .collect(Collectors.joining(", ", "trim(concat(", ")) <> ''"));
      parts.add(
          "SELECT "
              + named
              + folders
              + " FROM read_csv("
              + new DataFiles("", source.format(), List.of(file), List.of()).list()
              + ", auto_detect = false, header = false, quote = '\"', escape = '\"', strict_mode = false, null_padding = true, parallel = false, skip = "
              + header.rowsFrom()
              + ", delim = "
              + DuckDb.text(String.valueOf(header.separator()))
              + ", columns = {"
              + columns
              + "}, hive_partitioning = "
              + !source.folders().isEmpty()
              + ") WHERE "
              + filled);
    }
    String texts = db.scratch(number + ".texts.parquet");
    db.run(
        "COPY ("
            + String.join(" UNION ALL BY NAME ", parts)
            + ") TO "
            + texts
            + " (COMPRESSION lz4, ROW_GROUP_SIZE 50000)");
    boolean isAmbiguous = hasSemicolons;
    return db.columnsOf("FROM " + texts).keySet().stream()
        .map(column ->
            CsvColumns.typed(db, texts, column, isAmbiguous) + " AS " + DuckDb.name(column))
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + texts));
  }
}
