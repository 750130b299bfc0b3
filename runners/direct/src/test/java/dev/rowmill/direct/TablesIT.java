package dev.rowmill.direct;

import static dev.rowmill.direct.InProcess.rowmill;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.LakeTables;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Iceberg and Delta tables in folders and in a catalog. {@link TableReadersIT} has other programs
 * read them.
 */
@Tag("slow")
class TablesIT {
  private static final TableIdentifier SALES = TableIdentifier.of("load", "test", "sales");

  @TempDir Path dir;

  @BeforeEach
  void writeSpec() throws IOException {
    LakeTables.spec(dir);
  }

  @ParameterizedTest
  @CsvSource({"iceberg, metadata/v1.metadata.json", "delta, _delta_log/00000000000000000000.json"})
  void aRepairKeepsTheTableWhereItCanAndMakesItAnewWhereItMust(String format, String entry)
      throws Exception {
    rowmill(dir, "lake.yaml --table sales --partition-by region -f out --format " + format)
        .succeeded();
    Map<String, String> whole = Folders.digests(dir.resolve("out"));

    Folders.flipABit(dir.resolve("out/sales/region=US/part-00000.snappy.parquet"));
    assertThat(rowmill(dir, "verify --repair out").succeeded().out()).hasLineCount(1);
    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(whole);

    Folders.flipABit(dir.resolve("out/sales").resolve(entry));
    assertThat(rowmill(dir, "verify --repair out").succeeded().out())
        .startsWith("sales/" + entry + " has the checksum");
    assertThat(Folders.digests(dir.resolve("out")))
        .hasSameSizeAs(whole)
        .containsAllEntriesOf(Folders.dataOf(whole));

    rowmill(dir, "lake.yaml --table sales -f out --overwrite").succeeded();
    assertThat(Folders.names(dir.resolve("out/sales"))).containsExactly("part-00000.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"iceberg", "delta"})
  void aStoredTableVerifiesAndIsRepairedToItsBytes(String format) throws Exception {
    Path stored = Path.of("src/test/stored", format).toAbsolutePath();
    for (String file : Folders.digests(stored).keySet()) {
      if (!file.contains("region=US")) {
        Files.createDirectories(dir.resolve("out").resolve(file).getParent());
        Files.copy(stored.resolve(file), dir.resolve("out").resolve(file));
      }
    }

    assertThat(rowmill(dir, "verify " + stored).code()).isZero();
    assertThat(rowmill(dir, "verify --repair out").succeeded().out()).contains("is missing");
    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(Folders.digests(stored));
  }

  @Test
  void aCatalogFollowsAnOverwriteUntilSomethingElseCommits() throws Exception {
    ReferenceCatalog catalog = new ReferenceCatalog(dir);
    try {
      String plain = "lake.yaml --table sales --partition-by day --format iceberg -f out";
      String job = plain + " --catalog " + catalog.uri() + " --namespace load.test";
      rowmill(dir, plain).succeeded();
      rowmill(dir, job + " --resume").succeeded();
      assertThat(catalog.tables.loadTable(SALES).currentSnapshot().summary())
          .containsEntry("total-records", "3000");

      assertThat(rowmill(dir, plain + " --overwrite").err()).contains("the table is in a catalog");
      assertThat(rowmill(dir, job.replace("-f out", "-f other")).err())
          .contains(
              "the catalog has a table load.test.sales at file://"
                  + dir.toRealPath()
                  + "/out/sales already");
      rowmill(dir, job + " --overwrite -r 77").succeeded();
      assertThat(rowmill(dir, "verify out").code()).isZero();
      Table table = catalog.tables.loadTable(SALES);
      assertThat(table.currentSnapshot().summary()).containsEntry("total-records", "77");

      table.updateProperties().set("owner", "someone else").commit();
      Map<String, String> theirs = Folders.digests(dir.resolve("out"));
      assertThat(rowmill(dir, job + " --overwrite").err())
          .contains("something else has written to this table since");
      assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(theirs);
      assertThat(dir.resolve("other")).doesNotExist();
    } finally {
      catalog.stop();
    }
    assertThat(
            rowmill(
                    dir,
                    "lake.yaml --format iceberg -f new --namespace n --catalog http://127.0.0.1:"
                        + Program.freePort())
                .err())
        .contains("the catalog at", "Connection refused")
        .hasLineCount(1);
    assertThat(dir.resolve("new")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "k: {type: uuid} | --format delta | k has the type uuid, which Delta lacks",
        "k: {type: array, of: {type: time}} | --format delta | k.element has the type time, which Delta lacks",
        "a b: {type: int} | --format delta | Delta cannot hold t",
        "k: {type: int} | --format delta --catalog http://127.0.0.1:1 --namespace n | a catalog is for the format iceberg",
        "k: {type: int} | --format iceberg --catalog http://127.0.0.1:1 | --catalog and --namespace go together",
        "k: {type: int} | --format iceberg --catalog http://me:secret@127.0.0.1:1 --namespace n | holds no password"
      })
  void whatAFormatLacksIsRefusedByName(String column, String flags, String message)
      throws IOException {
    Files.writeString(dir.resolve("t.yaml"), "tables: {t: {rows: 9, columns: {" + column + "}}}");

    assertThat(rowmill(dir, "t.yaml -f out " + flags).err()).contains(message).hasLineCount(1);
    assertThat(dir.resolve("out")).doesNotExist();
  }

  @Test
  void anEmptyStringIsNoPartitionOfDeltaAndTheEarlierTableStays() throws IOException {
    rowmill(dir, "lake.yaml --table awkward --format delta -f out").succeeded();
    Map<String, String> earlier = Folders.digests(dir.resolve("out"));

    assertThat(
            rowmill(
                    dir,
                    "lake.yaml --table awkward --format delta -f out --overwrite --partition-by blank")
                .err())
        .contains("blank=/ of awkward has an empty string, which Delta reads as null")
        .doesNotContain("--verbose");
    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(earlier);
  }
}
