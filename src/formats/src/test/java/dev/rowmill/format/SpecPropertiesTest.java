package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random specs over the whole language keep what the manual promises, as DuckDB sees them. For a
 * longer search, set -Drowmill.seeds=FROM:TO.
 */
class SpecPropertiesTest {
  private static final int ROWS = 20_000;
  private static final int ROWS_IN_EACH_FORMAT = 200;

  @TempDir Path dir;
  private Connection duckDb;

  static LongStream seeds() {
    String[] ends = System.getProperty("rowmill.seeds", "0:40").split(":", 2);
    return LongStream.range(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
  }

  @BeforeEach
  void open() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterEach
  void close() throws SQLException {
    duckDb.close();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void columnsKeepTheirPromisesAndAreIndependent(long seed) throws Exception {
    Random random = new Random(RandomBits.redraw(seed));
    Map<String, Promise> columns = new LinkedHashMap<>();
    Map<String, Integer> nullPercents = new HashMap<>();
    StringJoiner yaml = new StringJoiner(",\n").add(SourcePromises.K);
    for (int i = 0; i < 12; i++) {
      Promise column =
          i % 3 == 0
              ? RangePromises.any(random, ROWS)
              : i % 3 == 1 ? CurvePromises.any(random) : SourcePromises.any(random);
      int nulls =
          column.order() == Promise.Order.WITHOUT_NULLS
              ? 0
              : Promise.oneOf(random, List.of(0, 0, 1, 30));
      columns.put("c" + i, column);
      nullPercents.put("c" + i, nulls);
      yaml.add(
          "c" + i + ": {" + column.keys() + (nulls == 0 ? "" : ", nulls: " + nulls + "%") + "}");
    }
    Files.writeString(dir.resolve("towns.csv"), SourcePromises.TOWNS);
    Evidence table = load(seed, "t: {rows: " + ROWS + ", columns: {" + yaml + "}}").of("t");

    String earlier = "k";
    for (Map.Entry<String, Promise> entry : columns.entrySet()) {
      String name = entry.getKey();
      try {
        table.hasShare(name + " IS NULL", nullPercents.get(name) / 100.0);
        table.neighbours().areIndependent("a." + name + " IS NULL", "b." + name + " IS NULL");
        entry.getValue().check().accept(table.where(name + " IS NOT NULL"), name);
        if (entry.getValue().order() == Promise.Order.RANDOM) {
          UnaryOperator<String> rank = table.quantileOf(name, 4);
          table.neighbours().areIndependent(rank.apply("a." + name), rank.apply("b." + name));
          table.areIndependent(rank.apply(name), table.quantileOf(earlier, 4).apply(earlier));
          table.areIndependent(rank.apply(name), "_row * 4 // " + ROWS);
          earlier = name;
        }
      } catch (AssertionError broken) {
        throw new AssertionError(
            "{" + entry.getValue().keys() + "}: " + broken.getMessage(), broken);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void relationsKeepTheirPromises(long seed) throws Exception {
    RelationPromises relations = new RelationPromises(new Random(RandomBits.redraw(seed)));
    check(seed, relations.tables(), relations::check);
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void dependentRowsKeepTheirPromises(long seed) throws Exception {
    DependencyPromises dependencies = new DependencyPromises(new Random(RandomBits.redraw(seed)));
    check(seed, dependencies.tables(), dependencies::check);
  }

  /** A broken promise shows its tables. */
  private void check(long seed, String tables, Consumer<Evidence> promises) throws Exception {
    Evidence database = load(seed, tables);
    try {
      promises.accept(database);
    } catch (AssertionError broken) {
      throw new AssertionError(tables + "\n" + broken.getMessage(), broken);
    }
  }

  static LongStream fewSeeds() {
    return seeds().filter(seed -> seed % 3 == 0);
  }

  /**
   * Loads each table from Parquet, and checks that its last rows are the same in the other formats,
   * from the spec as it is written back.
   */
  private Evidence load(long seed, String tables) throws Exception {
    Spec spec =
        SpecFile.read(
                Files.writeString(
                        dir.resolve("spec.yaml"), "{seed: " + seed + ", tables: {" + tables + "}}")
                    .toString())
            .spec();
    String yaml = SpecFile.toYaml(spec);
    Spec again =
        SpecFile.read(Files.writeString(dir.resolve("again.yaml"), yaml).toString()).spec();
    assertThat(SpecFile.toYaml(again)).isEqualTo(yaml);
    for (Table table : spec.tables()) {
      Path parquet =
          Readers.write(dir, Parquet.DEFAULT, TableGenerator.of(Selection.of(spec, table.name())));
      try (Statement statement = duckDb.createStatement()) {
        statement.execute(
            "CREATE TABLE %s AS SELECT * RENAME (file_row_number AS _row) FROM read_parquet('%s', file_row_number = true)"
                .formatted(table.name(), parquet));
      }
      RowRange last = new RowRange(Math.max(0, table.rows() - ROWS_IN_EACH_FORMAT), table.rows());
      TableGenerator end = TableGenerator.of(new Selection(again, table.name(), last));
      long kept = end.newFilter().map(filter -> filter.count(last)).orElse(last.count());
      List<Object> expected =
          Readers.plainRows(
              Readers.query(
                  duckDb,
                  "SELECT * EXCLUDE (_row) FROM %1$s WHERE _row >= (SELECT count(*) FROM %1$s) - %2$d ORDER BY _row"
                      .formatted(table.name(), kept)));
      for (Format format : List.of(Csv.DEFAULT, Csv.TABS, new JsonLines(), Avro.DEFAULT)) {
        assertThat(
                Readers.plainRows(
                    Readers.read(
                        duckDb, format, Readers.write(dir, format, end), end.slice().columns())))
            .as("%s of %s", format, tables)
            .containsExactlyElementsOf(expected);
      }
    }
    return new Evidence(duckDb, "");
  }
}
