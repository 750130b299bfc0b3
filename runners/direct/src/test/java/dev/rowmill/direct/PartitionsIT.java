package dev.rowmill.direct;

import static dev.rowmill.direct.InProcess.rowmill;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.LakeTables;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partitioned folders, as DuckDB reads them. */
@Tag("slow")
class PartitionsIT {
  @TempDir Path dir;

  @BeforeEach
  void writeSpec() throws IOException {
    LakeTables.spec(dir);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name | name: VARCHAR",
        "blank,truth | blank: VARCHAR, truth: BOOLEAN",
        "small,price | small: INT, price: 'DECIMAL(6, 2)'",
        "day,local | day: DATE, local: TIMESTAMP"
      })
  void thePartitionsHoldThePlainTablesRows(String columns, String types) throws Exception {
    rowmill(dir, "lake.yaml --table awkward -f plain.parquet").succeeded();
    rowmill(dir, "lake.yaml --table awkward --format parquet -f out --partition-by " + columns)
        .succeeded();

    assertSameRows(
        "read_parquet('{dir}/out/awkward/**/*.parquet', hive_types = {" + types + "})", 3000);
    assertThat(
            DuckDb.query(
                dir, "SELECT DISTINCT name FROM parquet_schema('{dir}/out/awkward/**/*.parquet')"))
        .contains("id")
        .doesNotContain(columns.split(","));
    assertThat(
            DuckDb.query(
                dir, "SELECT count(DISTINCT row(" + columns + ")) FROM '{dir}/plain.parquet'"))
        .containsExactly("" + Folders.dataOf(Folders.digests(dir.resolve("out"))).size());
    assertThat(rowmill(dir, "verify out").code()).isZero();
  }

  @Test
  void foldersAreNamedAsHiveNamesThem() throws Exception {
    rowmill(dir, "lake.yaml --table awkward -f out --partition-by name").succeeded();
    rowmill(dir, "lake.yaml --table awkward -f times --partition-by moment").succeeded();

    assertThat(Folders.dataOf(Folders.digests(dir.resolve("out"))).keySet())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(
                    "a%2Fb",
                    "..",
                    ".",
                    "x%3Dy",
                    "50%25",
                    "%252F",
                    "é😀",
                    "a b+c",
                    " ",
                    "a%3Ab",
                    "%7B}%5B%5D%2A%3F%23",
                    "back%5Cslash",
                    "two%0Alines",
                    "%4EULL",
                    "%5F_HIVE_DEFAULT_PARTITION__",
                    "__HIVE_DEFAULT_PARTITION__",
                    "a",
                    "A")
                .map(value -> "awkward/name=" + value + "/part-00000.csv")
                .toList());
    assertThat(Folders.names(dir.resolve("times/awkward")))
        .containsExactly(
            "moment=2024-01-01 23%3A59%3A59.5",
            "moment=2024-01-01 23%3A59%3A59.75", "moment=2024-01-02 00%3A00%3A00");
  }

  /** A key that is wrongly taken to rise would leave rows in the folders of others. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "CAST(at AS date) | true",
        "year(at) | true",
        "CAST(date_trunc('month', at) AS date) | true",
        "strftime(at, '%Y-%m') | true",
        "CAST(at + INTERVAL 9 HOUR AS date) - 3 | true",
        "CAST(floor((id - 500) / 300) AS int) | true",
        "month(at) | false",
        "strftime(at, '%m-%Y') | false",
        "id % 7 | false",
        "CAST((0 - id) * 0.01 AS int) | false",
        "CAST(floor(id / -300) AS int) | false",
        "CAST(id * -0.01 AS int) | false",
        "CAST(floor((id + n) / 300) AS int) | false",
        "CASE WHEN n > 400 THEN year(at) END | false"
      })
  void aKeyThatRisesIsSearchedAndAnyOtherIsGrouped(String key, boolean rises) throws Exception {
    Files.writeString(
        dir.resolve("t.yaml"),
        "tables: {t: {rows: 3000, partition_by: k, where: id < 700 OR id > 1500, columns: {id: {type: long, min: 0, sequence: true}, n: {type: int, min: 0, max: 999}, at: {type: timestamp, min: 2023-11-20, max: 2024-02-05, sorted: true}, k: {expr: \""
            + key
            + "\"}}}}");
    Files.writeString(
        dir.resolve("all.yaml"),
        Files.readString(dir.resolve("t.yaml")).replaceFirst("where: [^,]*,", ""));
    rowmill(dir, "t.yaml -f plain.parquet").succeeded();
    rowmill(dir, "t.yaml --format parquet -f out").succeeded();

    assertThat(rowmill(dir, "explain all.yaml").succeeded().out())
        .contains(rises ? "nothing is shuffled" : "row numbers are grouped");
    assertSameRows("read_parquet('{dir}/out/t/*/*')", 2199);
    assertThat(
            DuckDb.query(
                dir, "SELECT min(num_rows) > 0 FROM parquet_file_metadata('{dir}/out/t/*/*')"))
        .containsExactly("true");
  }

  @Test
  void theDaysOfATrillionRowsAreFoundWithoutMakingThem() throws Exception {
    assertThat(
            rowmill(
                    dir,
                    "explain lake.yaml --table sales -r 1T --partition-by day --file-size 100TB")
                .succeeded()
                .out())
        .contains("in 5 parts", "5 partitions by day: the keys rise");
  }

  @ParameterizedTest
  @ValueSource(strings = {"day", "region"})
  void aPartitionHasAsFewFilesAsTheirSizeAllows(String column) throws Exception {
    rowmill(
            dir,
            "lake.yaml --table sales -r 200K -m 16 --file-size 1MB -f out --partition-by " + column)
        .succeeded();

    assertThat(
            DuckDb.query(
                dir,
                "SELECT count(*) - ceil(sum(size) / 1e6) BETWEEN -1 AND 1 AND max(size) < 1.15e6 FROM read_blob('{dir}/out/sales/*/*') GROUP BY parse_dirpath(filename)"))
        .hasSizeBetween(4, 5)
        .containsOnly("true");
    assertThat(
            dir.resolve(
                column.equals("day")
                    ? "out/sales/day=2024-01-05/part-00001.csv"
                    : "out/sales/region=EU/part-00005.csv"))
        .exists();
  }

  @Test
  void aRepairAndAResumeGiveTheSameBytesAndAnOverwriteLeavesNoOldFolder() throws Exception {
    String job =
        "lake.yaml -r sales=100K --format parquet -m 4 -f out --partition-by count --partition-by name --order-by note";
    rowmill(dir, job).succeeded();
    Map<String, String> whole = Folders.digests(dir.resolve("out"));

    Folders.flipABit(dir.resolve("out/sales/count=17/part-00000.snappy.parquet"));
    Files.delete(dir.resolve("out/awkward/name=a%2Fb/part-00000.snappy.parquet"));
    assertThat(rowmill(dir, "verify --repair out").succeeded().out()).hasLineCount(2);
    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(whole);
    Files.delete(dir.resolve("out/sales/count=99/part-00000.snappy.parquet"));
    assertThat(rowmill(dir, job + " --resume").succeeded().err())
        .contains("to 118 parts", "rows kept");
    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(whole);
    assertThat(rowmill(dir, job.replace("note", "id") + " --resume").err())
        .contains("has another order_by in table sales");

    rowmill(dir, "lake.yaml -f out --overwrite").succeeded();
    assertThat(Folders.names(dir.resolve("out/sales"))).containsExactly("part-00000.csv");
    assertThat(Folders.names(dir.resolve("out/awkward"))).containsExactly("part-00000.csv");
  }

  @Test
  void rowsThatAreLeftOutCountNeitherAsPartitionsNorAsSize() throws Exception {
    Files.writeString(
        dir.resolve("t.yaml"),
        "tables: {t: {rows: 200K, where: n < 190000, columns: {id: {type: long, min: 1, sequence: true}, r: {values: [a, b]}, n: {type: int, min: 100000, max: 999999}}}}");
    rowmill(dir, "t.yaml --partition-by r --file-size 20kB -f sized").succeeded();
    Files.writeString(
        dir.resolve("t.yaml"),
        Files.readString(dir.resolve("t.yaml")).replace("n < 190000", "id <= 5"));
    rowmill(dir, "t.yaml --partition-by id -f few").succeeded();

    assertThat(
            DuckDb.query(
                dir,
                "SELECT max(size) BETWEEN 15000 AND 27000 FROM read_blob('{dir}/sized/t/*/*')"))
        .containsExactly("true");
    assertThat(Folders.names(dir.resolve("few/t")))
        .containsExactly("id=1", "id=2", "id=3", "id=4", "id=5");
  }

  @Test
  void aTableWithNoRowsHasNoPartition() throws Exception {
    rowmill(dir, "lake.yaml -r sales=0 -r awkward=0 -f out --partition-by day").succeeded();

    assertThat(Folders.digests(dir.resolve("out"))).containsOnlyKeys("_SUCCESS", "_manifest.json");
    assertThat(rowmill(dir, "verify out").code()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--order-by note", "--partition-by count", "--partition-by day"})
  void aSizeIsMetWithThePartitionsAndTheOrder(String flag) throws Exception {
    rowmill(dir, "lake.yaml --table sales --format parquet --size 8MB -f out " + flag).succeeded();

    assertThat(
            DuckDb.query(
                dir,
                "SELECT sum(size) BETWEEN 7.6e6 AND 8.4e6 FROM read_blob('{dir}/out/**/*.parquet')"))
        .containsExactly("true");
  }

  @ParameterizedTest
  @CsvSource({"100KB, 100000, 100K", "30MB, 30000000, 2M"})
  void rowGroupsHaveAboutTheSizeAskedFor(String size, long bytes, String rows) throws Exception {
    rowmill(
            dir,
            "lake.yaml --table sales -r " + rows + " -f groups.parquet --row-group-size " + size)
        .succeeded();

    assertThat(
            DuckDb.query(
                dir,
                "SELECT sum(total_compressed_size) / "
                    + bytes
                    + " BETWEEN 0.7 AND 1.15 FROM parquet_metadata('{dir}/groups.parquet') GROUP BY row_group_id ORDER BY row_group_id DESC OFFSET 1"))
        .isNotEmpty()
        .containsOnly("true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--table sales --partition-by regoin -f out | --partition-by: there is no column 'regoin' in sales; did you mean 'region'?",
        "--partition-by name,region -f out | no table has all of the columns name, region",
        "--partition-by day --partition-by region -f out | --partition-by is given twice for sales",
        "--partition-by real -f out | awkward: partition_by: real has the type double",
        "--order-by list -f out | list is an array, map or struct",
        "--table sales --partition-by id,at,day,region,count,note -f out | none would be left",
        "--table sales --partition-by day | --partition-by writes a folder",
        "--table sales -r 1B --partition-by id -f out | sales would have more than 100,000 partitions",
        "--table sales -r 1B --partition-by note -f out | sales would have more than 100,000 partitions",
        "--table sales -r 3B --order-by count | up to 2,000,000,000 rows in one stream",
        "--table sales -r 1T --order-by count -f out | only columns that rise with the row",
        "--row-group-size 1MB -f out | is for parquet, iceberg and delta, but the format is csv"
      })
  void aWrongRequestIsRefusedBeforeAnythingIsWritten(String flags, String message) {
    Program.Exit exit = rowmill(dir, "lake.yaml " + flags);

    assertThat(exit.err()).contains(message).hasLineCount(1);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(dir.resolve("out")).doesNotExist();
  }

  @Test
  void aFaultInASpecNamesItsLine() throws IOException {
    Files.writeString(
        dir.resolve("t.yaml"),
        "tables:\n  t:\n    rows: 9\n    columns: {a: {type: int}}\n    order_by: [b desc]\n");

    assertThat(rowmill(dir, "t.yaml").err())
        .contains("t.yaml:5", "order_by", "there is no column 'b'");
  }

  private void assertSameRows(String found, int rows) throws SQLException {
    assertThat(
            DuckDb.query(
                dir,
                "WITH plain AS (FROM '{dir}/plain.parquet'), found AS (FROM plain WHERE false UNION ALL BY NAME FROM "
                    + found
                    + ") SELECT (SELECT count(*) FROM found), count(*) FROM (FROM plain INTERSECT ALL FROM found)"))
        .containsExactly(rows + "|" + rows);
  }
}
