package dev.rowmill.spark;

import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.InstalledSpark;
import dev.rowmill.contract.SparkCluster;

class Spark4StandaloneIT extends ClusterContract {
  Spark4StandaloneIT() {
    super(new SparkCluster(InstalledSpark.SPARK4), Check.JOIN, Check.DELTA, Check.LOST_WORKER);
  }
}
