package dev.rowmill.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Cluster;
import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.FlinkCluster;
import dev.rowmill.contract.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlinkClusterIT extends ClusterContract {
  private static final FlinkCluster FLINK = new FlinkCluster("FLINK_HOME", "flink");

  FlinkClusterIT() {
    super(FLINK, Check.JOIN, Check.ICEBERG, Check.LAUNCHER, Check.UNSHARED_FOLDER);
  }

  @Test
  @Order(0)
  void flinkRunSpreadsPartsEvenlyAndRefusesToDetach(@TempDir Path dir) throws Exception {
    try (Program job =
        FLINK.run(dir, "-d", Cluster.bundle("flink"), "-f out -m 64 -r 1000 i:1:5:u:0")) {
      assertThat(job.await().err()).contains("leave out flink run's -d");
    }
    FLINK.assertEvenSpread(dir);
  }
}
