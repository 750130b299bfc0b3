package dev.rowmill.contract;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A standalone master with two workers of two cores each. */
public final class SparkCluster extends Cluster {
  private final InstalledSpark spark;
  private final int port = Program.freePort();
  private final String master = "spark://127.0.0.1:" + port;
  private final Map<String, String> environment = new HashMap<>();

  public SparkCluster(InstalledSpark spark) {
    this.spark = spark;
  }

  @Override
  void start(Path dir, Map<String, String> shared) throws Exception {
    environment.putAll(shared);
    environment.putAll(spark.environment(dir));
    // Spark 4 would also open a fixed port for submissions.
    environment.put("SPARK_MASTER_OPTS", "-Dspark.master.rest.enabled=false");
    String loopback = " --host 127.0.0.1 --webui-port 0 ";
    startDaemon(
        dir,
        environment,
        spark.command(
            "spark-class", "org.apache.spark.deploy.master.Master" + loopback + "--port " + port),
        "I have been elected leader");
    for (String worker : List.of("first", "second")) {
      startDaemon(
          dir.resolve(worker),
          environment,
          spark.command(
              "spark-class",
              "org.apache.spark.deploy.worker.Worker"
                  + loopback
                  + "--cores 2 --memory 1g --work-dir work "
                  + master),
          "Successfully registered");
    }
  }

  @Override
  public Program submit(Path dir, String arguments) throws IOException {
    return new Program(dir, environment, spark.submit("--master " + master, arguments));
  }

  @Override
  String launcherFlags() {
    return "--runner=SparkRunner --sparkMaster=" + master;
  }
}
