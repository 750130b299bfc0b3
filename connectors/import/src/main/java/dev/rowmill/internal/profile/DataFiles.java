package dev.rowmill.internal.profile;

import dev.rowmill.internal.input.Decompression;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The files of one table.
 *
 * @param folders the columns that the names of its folders hold, as in day=2024-01-01
 */
record DataFiles(String name, Format format, List<Path> files, List<String> folders) {
  enum Format {
    PARQUET,
    CSV,
    JSON
  }

  private static final Map<String, Format> EXTENSIONS =
      Map.of(
          "parquet",
          Format.PARQUET,
          "parq",
          Format.PARQUET,
          "pq",
          Format.PARQUET,
          "csv",
          Format.CSV,
          "tsv",
          Format.CSV,
          "txt",
          Format.CSV,
          "psv",
          Format.CSV,
          "jsonl",
          Format.JSON,
          "ndjson",
          Format.JSON,
          "json",
          Format.JSON);

  /**
   * What tells the parts of one table apart: numbers, and the ids that engines give their files.
   */
  private static final Pattern PART =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{16,}|\\d+");

  /**
   * A file is a table, and so is a folder of parts. A folder of other folders, or of files with
   * different names, holds a table in each.
   */
  static List<DataFiles> in(Path source) throws IOException {
    Path path = source.toAbsolutePath().normalize();
    if (!Files.isDirectory(path)) {
      return List.of(
          new DataFiles(
              stemOf(path),
              formatOf(path)
                  .orElseThrow(() ->
                      new BadRequestException(
                          source
                              + " is not named as SQL, Parquet, CSV or JSON Lines is: .sql, .parquet, .csv, .tsv or .jsonl")),
              List.of(path),
              List.of()));
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      files =
          all.filter(file ->
                  Files.isRegularFile(file)
                      && formatOf(file).isPresent()
                      && isData(path.relativize(file)))
              .sorted()
              .toList();
    }
    if (files.isEmpty()) {
      throw new BadRequestException(source + " holds no file of Parquet, CSV or JSON Lines");
    }
    Map<String, List<Path>> kinds =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> kindOf(path.relativize(file)),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<DataFiles> tables = new ArrayList<>();
    for (List<Path> own : kinds.values()) {
      Path first = path.relativize(own.get(0));
      boolean isInner =
          first.getNameCount() > 1 && !first.getName(0).toString().matches(".*=.*|[\\d-]+");
      String name =
          isInner ? first.getName(0).toString() : kinds.size() > 1 ? stemOf(first) : stemOf(path);
      List<String> folders =
          StreamSupport.stream(first.spliterator(), false)
              .limit(first.getNameCount() - 1L)
              .map(Path::toString)
              .filter(step -> step.contains("="))
              .map(step -> step.split("=", 2)[0])
              .toList();
      tables.add(new DataFiles(name, formatOf(first).orElseThrow(), own, folders));
    }
    return List.copyOf(tables);
  }

  /** As DuckDB's list. */
  String list() {
    return files.stream().map(DataFiles::quoted).collect(Collectors.joining(", ", "[", "]"));
  }

  /** A path for DuckDB, in which no character is a wildcard. */
  static String quoted(Path file) {
    return DuckDb.text(file.toString().replaceAll("[*?\\[]", "[$0]"));
  }

  /** Files of one kind are one table. */
  private static String kindOf(Path relative) {
    String first = relative.getName(0).toString();
    return relative.getNameCount() == 1
        ? PART.matcher(first).replaceAll("0")
        : first.matches(".*=.*|[\\d-]+") ? "/" : first;
  }

  /** Hidden files, and the metadata of Iceberg and Delta, are none. */
  private static boolean isData(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
            .map(Path::toString)
            .noneMatch(step -> step.startsWith("_") || step.startsWith("."))
        && !relative
            .toString()
            .matches("(?s)(.*\\.metadata\\.json|.*version-hint.*|(?i:readme|license)[^/]*)");
  }

  private static Optional<Format> formatOf(Path file) {
    return Optional.ofNullable(EXTENSIONS.get(Decompression.innerExtension(file.toString())));
  }

  /** A dot in a table's name would mean a schema. */
  private static String stemOf(Path path) {
    String name = String.valueOf(path.getFileName()).replaceFirst("^[._]+", "");
    return name.isEmpty() ? "data" : name.split("\\.", 2)[0];
  }
}
