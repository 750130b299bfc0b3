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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrow, PyIceberg and delta-rs read what Rowmill wrote, and go on writing to it. */
@Tag("installed")
class TableReadersIT {
  private static final String PRUNED =
      "day = '2024-01-03' reads 1 of 5\nid < 10 reads 1 of 5\nsame\n";

  @TempDir Path dir;

  @BeforeEach
  void writePlain() throws IOException {
    LakeTables.spec(dir);
    rowmill(dir, "lake.yaml --format parquet -f plain").succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"name,blank", "truth,small,day"})
  void arrowReadsPartitions(String columns) throws Exception {
    rowmill(dir, "lake.yaml --table awkward --format parquet -f out --partition-by " + columns)
        .succeeded();

    assertThat(
            python("READERS_HOME", "arrow plain/awkward out/awkward " + columns.replace(',', ' ')))
        .isEqualTo("same\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "iceberg | name,blank",
        "iceberg | truth,price,moment,local",
        "delta | name,small",
        "delta | truth,day,moment,local"
      })
  void everyTypeArrivesInPartitionsAndInFiles(String format, String columns) throws Exception {
    rowmill(
            dir,
            "lake.yaml --table awkward -f out --format " + format + " --partition-by " + columns)
        .succeeded();

    assertThat(
            python(
                format.equals("delta") ? "READERS_HOME" : "PYICEBERG_HOME",
                format + " plain/awkward " + dir + "/out/awkward"))
        .isEqualTo("same\n");
  }

  @Test
  void pyIcebergPrunesAppendsAndMergesThroughTheCatalog() throws Exception {
    ReferenceCatalog catalog = new ReferenceCatalog(dir);
    try {
      String job =
          "lake.yaml --table sales --partition-by day --format iceberg -f out --namespace n --catalog "
              + catalog.uri();
      rowmill(dir, job).succeeded();

      assertThat(
              python("PYICEBERG_HOME", "iceberg_catalog plain/sales " + catalog.uri() + " n.sales"))
          .isEqualTo(PRUNED);
      assertLeftAlone(job);
    } finally {
      catalog.stop();
    }
  }

  @Test
  void deltaRsPrunesAppendsAndMerges() throws Exception {
    String job = "lake.yaml --table sales --partition-by day --format delta -f out";
    rowmill(dir, job).succeeded();

    assertThat(python("READERS_HOME", "delta_changes plain/sales out/sales")).isEqualTo(PRUNED);
    assertLeftAlone(job);
  }

  private void assertLeftAlone(String job) throws IOException {
    Files.deleteIfExists(dir.resolve("out/sales/day=2024-01-05/part-00000.snappy.parquet"));
    Map<String, String> theirs = Folders.digests(dir.resolve("out"));
    assertThat(rowmill(dir, job + " --overwrite").err())
        .contains("something else has written to this table since");
    assertThat(rowmill(dir, "verify --repair out").err()).contains("cannot repair");
    assertThat(Folders.digests(dir.resolve("out"))).isEqualTo(theirs);
  }

  private String python(String home, String arguments) throws Exception {
    Path script = Program.CHECKOUT.resolve("runners/direct/src/test/resources/lakehouse.py");
    return Program.run(
            dir,
            Map.of("AWS_EC2_METADATA_DISABLED", "true"),
            Program.command(
                Program.installed(home).resolve("bin/python"), script + " " + arguments))
        .succeeded()
        .out();
  }
}
