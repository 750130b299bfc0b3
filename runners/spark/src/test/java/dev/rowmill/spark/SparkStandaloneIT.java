package dev.rowmill.spark;

import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.InstalledSpark;
import dev.rowmill.contract.SparkCluster;

class SparkStandaloneIT extends ClusterContract {
  SparkStandaloneIT() {
    super(
        new SparkCluster(InstalledSpark.SPARK3),
        Check.JOIN,
        Check.ICEBERG,
        Check.KAFKA,
        Check.LAUNCHER);
  }
}
