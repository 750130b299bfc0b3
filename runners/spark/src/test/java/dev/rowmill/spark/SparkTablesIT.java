package dev.rowmill.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.InstalledSpark;
import dev.rowmill.contract.LakeTables;
import dev.rowmill.contract.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spark SQL reads partitioned folders, and reads, appends to and merges into Iceberg and Delta
 * tables.
 */
@Tag("installed")
class SparkTablesIT {
  private static final String SETTINGS =
      "catalogImplementation=in-memory session.timeZone=UTC shuffle.partitions=1 extensions=io.delta.sql.DeltaSparkSessionExtension,org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog catalog.lake=org.apache.iceberg.spark.SparkCatalog catalog.lake.type=hadoop catalog.lake.warehouse=iceberg catalog.merged=org.apache.iceberg.spark.SparkCatalog catalog.merged.type=hadoop catalog.merged.warehouse=merged";

  private static final String COLUMNS =
      "id, name, blank, truth, small, price, day, moment, local, wide, single, real, blob, none, list, point, array_sort(map_entries(counts))";

  @Test
  void sparkFindsThePlainRowsPrunesFilesAndGoesOnWriting(@TempDir Path dir) throws Exception {
    LakeTables.spec(dir);
    Program.rowmill(dir, "lake.yaml --format parquet -f plain").succeeded();
    for (String format : List.of("parquet", "iceberg", "delta")) {
      Program.rowmill(
              dir,
              "lake.yaml --partition-by sales=day --partition-by name --format "
                  + format
                  + " -f "
                  + format)
          .succeeded();
    }
    StringBuilder script = new StringBuilder();
    for (String table :
        List.of("parquet.`{dir}/parquet/awkward`", "lake.awkward", "delta.`{dir}/delta/awkward`")) {
      script.append(
          "SELECT count(*) FROM (SELECT %s FROM %s INTERSECT ALL SELECT %s FROM parquet.`{dir}/plain/awkward`);\n"
              .formatted(COLUMNS, table, COLUMNS));
    }
    // A query that opened this file would fail, so the two that leave it out have pruned it.
    for (String format : List.of("iceberg", "delta")) {
      Files.delete(dir.resolve(format + "/sales/day=2024-01-05/part-00000.snappy.parquet"));
    }
    for (String table : List.of("lake.%s", "delta.`{dir}/delta/%s`")) {
      script.append(
          """
          SELECT count(note) > 400 FROM %1$s WHERE day = '2024-01-03';
          SELECT sum(id) FROM %1$s WHERE id < 10;
          INSERT INTO %2$s SELECT * FROM %2$s WHERE id = 0;
          MERGE INTO %2$s t USING (SELECT 5 AS id) s ON s.id = t.id WHEN MATCHED THEN UPDATE SET small = 77;
          SELECT count(*), max(small) FROM %2$s;
          """
              .formatted(table.formatted("sales"), table.formatted("awkward")));
    }
    assertThat(sparkSql(dir, script + tenMerges(dir)))
        .containsSubsequence(
            "3000",
            "3000",
            "3000",
            "true",
            "45",
            "3001\t77",
            "true",
            "45",
            "3001\t77",
            "true",
            "false",
            "0");
    for (String format : List.of("iceberg", "delta")) {
      assertThat(
              Program.rowmill(dir, "lake.yaml --overwrite --format " + format + " -f " + format)
                  .err())
          .contains("something else has written to this table since");
    }
  }

  /**
   * Says whether an Iceberg table differs from the answer key before and after ten merges, and by
   * how many rows.
   */
  private static String tenMerges(Path dir) throws Exception {
    String orders =
        Program.CHECKOUT.resolve("pipelines/cdc/cdc.yaml") + " --scale 0.005 --table orders ";
    Program.rowmill(dir, orders + "--format iceberg -f merged").succeeded();
    Program.rowmill(dir, orders + "--batch 1:11 -f changes.parquet").succeeded();
    Program.rowmill(dir, orders + "--as-of 10 -f key.parquet").succeeded();
    String differences =
        "SELECT count(*) > 0 FROM (SELECT * FROM merged.orders EXCEPT ALL SELECT * FROM parquet.`{dir}/key.parquet`);\n";
    String merges =
        IntStream.rangeClosed(1, 10)
            .mapToObj(
                """
                MERGE INTO merged.orders t USING (SELECT * FROM parquet.`{dir}/changes.parquet` WHERE _batch = %d) s ON t.id = s.id
                WHEN MATCHED AND _op = 'delete' THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
                """
                    ::formatted)
            .collect(Collectors.joining());

    return differences
        + merges
        + differences
        + "SELECT (SELECT count(*) FROM merged.orders) - count(*) FROM parquet.`{dir}/key.parquet`;";
  }

  /** {dir} stands for the directory. */
  private static List<String> sparkSql(Path dir, String script) throws Exception {
    Files.writeString(dir.resolve("read.sql"), script.replace("{dir}", dir.toString()));
    Map<String, String> environment = InstalledSpark.SPARK3.environment(dir);
    environment.put("LC_ALL", "C.UTF-8");
    String flags =
        "--master local[2] --driver-class-path "
            + Program.CHECKOUT.resolve("runners/spark/target/table-formats/*")
            + " --conf spark.ui.enabled=false --conf spark.databricks.delta.snapshotPartitions=1"
            + (" " + SETTINGS).replace(" ", " --conf spark.sql.")
            + " -f read.sql";
    return Program.run(dir, environment, InstalledSpark.SPARK3.command("spark-sql", flags))
        .succeeded()
        .out()
        .lines()
        .toList();
  }
}
