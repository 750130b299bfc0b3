package dev.rowmill.spark;

import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A standalone master with two workers of two cores each. */
class SparkStandaloneIT extends ClusterContract {
  private final int port = freePort();
  private final String master = "spark://127.0.0.1:" + port;

  @Override
  protected void startCluster(Path dir) throws Exception {
    String loopback = " --host 127.0.0.1 --webui-port 0 ";
    startDaemon(
        dir,
        InstalledSpark.environment(dir),
        InstalledSpark.command(
            "spark-class", "org.apache.spark.deploy.master.Master" + loopback + "--port " + port),
        "I have been elected leader");
    for (String worker : List.of("first", "second")) {
      startDaemon(
          dir.resolve(worker),
          withS3(InstalledSpark.environment(dir)),
          InstalledSpark.command(
              "spark-class",
              "org.apache.spark.deploy.worker.Worker"
                  + loopback
                  + "--cores 2 --memory 1g --work-dir work "
                  + master),
          "Successfully registered");
    }
  }

  @Override
  protected Program submit(Path dir, String arguments) throws IOException {
    return new Program(
        dir,
        withS3(InstalledSpark.environment(dir)),
        InstalledSpark.submit("--master " + master, arguments));
  }

  @Override
  protected String launcherFlags() {
    return "--runner=SparkRunner --sparkMaster=" + master;
  }
}
