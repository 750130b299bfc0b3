package dev.rowmill.spark;

import dev.rowmill.contract.EngineContract;
import java.nio.file.Path;
import org.apache.beam.runners.spark.metrics.MetricsAccumulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkContractIT extends EngineContract {
  static {
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.driver.host", "127.0.0.1");
  }

  SparkContractIT() {
    super("SparkRunner", "--sparkMaster=local[2]");
  }

  /** Beam keeps Spark's metrics in a static field, across pipelines. */
  @BeforeEach
  void forgetCounters() {
    MetricsAccumulator.clear();
  }

  @Test
  void spreadsPartsEvenly(@TempDir Path dir) throws Exception {
    assertEvenSpreadOverEightSlots(logOnEightSlots(dir));
  }
}
