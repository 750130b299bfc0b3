package dev.rowmill.spark;

import dev.rowmill.cli.Engine;
import dev.rowmill.spec.BadRequestException;
import java.util.Map;
import java.util.Set;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.snakeyaml.engine.v2.api.Load;

/**
 * Sets Spark's defaults as system properties, where {@code spark-submit} puts the user's settings
 * too.
 */
public final class SparkEngine implements Engine {
  /** Every shuffle has this many partitions on both sides, so its bookkeeping is the square. */
  private static final int MAX_TASKS = 8192;

  /** A task holds its share of a join in memory where it can, and spills slowly. */
  private static final double BYTES_PER_TASK = 64e6;

  private static final Map<String, String> EMBEDDED =
      Map.of(
          "spark.ui.enabled", "false",
          "spark.driver.host", "127.0.0.1",
          "spark.driver.bindAddress", "127.0.0.1");

  @Override
  public String runner() {
    return "SparkRunner";
  }

  @Override
  public boolean isEmbedded(PipelineOptions options) {
    String master =
        System.getProperty("spark.master", options.as(SparkPipelineOptions.class).getSparkMaster());
    return master.matches("local(\\[.*])?");
  }

  @Override
  public void tune(PipelineOptions options, Set<String> namedByUser, Load load) {
    SparkPipelineOptions spark = options.as(SparkPipelineOptions.class);
    String submitted = System.getProperty("spark.master");
    if (submitted != null && namedByUser.contains("sparkMaster")) {
      throw new BadRequestException(
          "Spark's master is set already, to " + submitted + "; leave out --sparkMaster");
    }
    if (!namedByUser.contains("sparkMaster") || spark.getSparkMaster().equals("local[*]")) {
      // Beam takes "local[*]" for a cluster, and would pack and ship the whole class path.
      spark.setSparkMaster("local[" + Runtime.getRuntime().availableProcessors() + "]");
    }
    long forJoin = (long) Math.ceil(load.shuffledBytes() / BYTES_PER_TASK);
    if (isEmbedded(options)) {
      EMBEDDED.forEach(System.getProperties()::putIfAbsent);
      if (forJoin > Runtime.getRuntime().availableProcessors()) {
        setTasks(forJoin);
      }
      return;
    }
    // Spark's default counts the executors that have registered when the job is planned: often
    // none.
    setTasks(Math.max(load.tasks(), forJoin));
    if (submitted == null && !namedByUser.contains("filesToStage")) {
      spark.setFilesToStage(
          Engine.jarsToShip("(spark|scala|hadoop|netty|jersey|jackson|log4j|slf4j|zstd)[-_].*"));
    }
  }

  private static void setTasks(long tasks) {
    System.getProperties()
        .putIfAbsent("spark.default.parallelism", Long.toString(Math.min(tasks, MAX_TASKS)));
  }
}
