package dev.rowmill.bench;

import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table that the sweep times. */
record Shape(String name, List<Shape.Kind> columns) {
  static final int NARROW = 4;
  static final int WIDE = 500;
  static final String TABLE = "t";

  private static final String SPEC =
      """
      tables:
        parent:
          rows: 10M
          columns:
            id: {type: long, unique: true}
            name: {type: string, length: 16, unique: true}
        group: {rows: 10M, columns: {id: long}}
        child: {rows: {per: t, min: 1, max: 4, weights: [5, 3, 1, 1]}, columns: {amount: {type: "decimal(9, 2)"}}}
        t:
          rows: {per: group, min: 100, max: 100}
          columns:
            id: {type: long, sequence: true, hidden: true}
      """;

  /**
   * Each column that names one of these gets a copy of its own, or equal columns would be made only
   * once.
   */
  private static final Map<String, String> INPUTS =
      Map.of(
          "word", "type: string, length: 8",
          "number", "type: int, min: 0, max: 100M",
          "moment", "type: timestamp",
          "owner", "references: parent.id");

  /**
   * A kind of column.
   *
   * @param yaml in which {column} is the column's name
   * @param sql DuckDB's nearest column, in which {hash} is a random number; empty if there is none
   */
  record Kind(String name, String yaml, String sql) {
    static List<Kind> all() throws IOException {
      return Workload.resource("columns.txt")
          .lines()
          .map(line -> line.split(" \\| ", 3))
          .map(fields -> new Kind(fields[0], fields[1], fields.length > 2 ? fields[2] : ""))
          .toList();
    }

    /** Those that DuckDB can write too. */
    static List<Kind> withSql() throws IOException {
      return all().stream().filter(kind -> !kind.sql().isEmpty()).toList();
    }

    Kind withNulls(int percent) {
      return yaml.contains("nulls: {expr")
          ? this
          : new Kind(
              name,
              "{nulls: " + percent + "%, " + yaml.substring(1),
              sql.isEmpty()
                  ? ""
                  : "CASE WHEN hash({hash}) % 100 >= " + percent + " THEN " + sql + " END");
    }

    Shape times(int columns) {
      return new Shape(columns + " x " + name, Collections.nCopies(columns, this));
    }
  }

  /** Columns drawn from those kinds, a third of them with nulls. */
  static Shape random(long seed, int columns, List<Kind> kinds) {
    SplittableRandom random = new SplittableRandom(seed);
    return new Shape(
        "random " + seed + ", " + columns + " columns",
        Stream.generate(() -> kinds.get(random.nextInt(kinds.size())))
            .map(kind -> random.nextInt(3) == 0 ? kind.withNulls(1 + random.nextInt(40)) : kind)
            .limit(columns)
            .toList());
  }

  Path writeSpec(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve("shape.yaml"),
        IntStream.range(0, columns.size())
            .mapToObj(this::yamlOf)
            .collect(Collectors.joining("", SPEC, "")));
  }

  private String yamlOf(int column) {
    String yaml =
        "      c"
            + column
            + ": "
            + columns.get(column).yaml().replace("{column}", "c" + column)
            + "\n";
    for (String input : new TreeSet<>(INPUTS.keySet())) {
      String own = yaml.replaceAll("\\b" + input + "\\b", input + column);
      yaml =
          own.equals(yaml)
              ? yaml
              : own + "      " + input + column + ": {" + INPUTS.get(input) + ", hidden: true}\n";
    }
    return yaml;
  }

  Selection selection(Path folder) throws IOException {
    return Selection.of(SpecFile.read(writeSpec(folder).toString()).spec(), TABLE);
  }

  boolean hasQuery() {
    return columns.stream().noneMatch(column -> column.sql().isEmpty());
  }

  /** For {@link DuckDbPeer}. */
  String query() {
    return IntStream.range(0, columns.size())
        .mapToObj(i ->
            columns.get(i).sql().replace("{hash}", "hash(i + " + i + "000000000000)") + " AS c" + i)
        .collect(Collectors.joining(", ", "SELECT ", " FROM range({from}, {to}) t(i)"));
  }
}
