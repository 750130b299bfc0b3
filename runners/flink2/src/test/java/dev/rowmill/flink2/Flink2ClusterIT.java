package dev.rowmill.flink2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Cluster;
import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.FlinkCluster;
import dev.rowmill.contract.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Flink2ClusterIT extends ClusterContract {
  private static final FlinkCluster FLINK = new FlinkCluster("FLINK2_HOME", "flink2");

  Flink2ClusterIT() {
    super(FLINK, Check.JOIN, Check.KAFKA, Check.LOST_WORKER);
  }

  @Test
  @Order(0)
  void flinkRunSpreadsPartsEvenly(@TempDir Path dir) throws Exception {
    FLINK.assertEvenSpread(dir);
  }

  @Test
  @Order(1)
  void theOlderBundleNamesThisOne(@TempDir Path dir) throws Exception {
    try (Program job = FLINK.run(dir, "", Cluster.bundle("flink"), "-f out -m 2 -r 9 i:1:5:u:0")) {
      assertThat(job.await().err())
          .contains(
              "rowmill: rowmill-flink-bundle.jar is for Flink 1.20, but this is Flink 2; submit rowmill-flink2-bundle.jar");
    }
    assertThat(dir).isEmptyDirectory();
  }
}
