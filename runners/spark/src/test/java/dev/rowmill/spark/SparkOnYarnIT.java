package dev.rowmill.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.InstalledSpark;
import dev.rowmill.contract.MiniHdfs;
import dev.rowmill.contract.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** spark-submit to a real resource manager and node manager, writing to HDFS. */
@Tag("installed")
class SparkOnYarnIT {
  private static final String TABLE = "-r 100003 -e 42 " + Folders.EVERY_TYPE;

  private static MiniHdfs hdfs;
  private static MiniYARNCluster yarn;
  private static Path confDir;

  @BeforeAll
  static void start(@TempDir Path dir) throws Exception {
    hdfs = new MiniHdfs(dir.resolve("hdfs"));
    YarnConfiguration settings = new YarnConfiguration();
    settings.set("fs.defaultFS", hdfs.uri());
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.set("yarn.nodemanager.vmem-check-enabled", "false");
    settings.set("yarn.nodemanager.pmem-check-enabled", "false");
    settings.set(
        "yarn.nodemanager.admin-env", "JAVA_HOME=" + Program.installed("CLUSTER_JDK_HOME"));
    for (String daemon : List.of("resourcemanager", "nodemanager")) {
      settings.set("yarn." + daemon + ".hostname", "127.0.0.1");
      settings.set("yarn." + daemon + ".bind-host", "127.0.0.1");
    }
    yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();

    confDir = dir.resolve("conf");
    MiniHdfs.writeSettings(confDir.resolve("core-site.xml"), Map.of("fs.defaultFS", hdfs.uri()));
    MiniHdfs.writeSettings(confDir.resolve("hdfs-site.xml"), Map.of("dfs.replication", "1"));
    MiniHdfs.writeSettings(
        confDir.resolve("yarn-site.xml"),
        Stream.of(
                YarnConfiguration.RM_ADDRESS,
                YarnConfiguration.RM_SCHEDULER_ADDRESS,
                YarnConfiguration.RM_WEBAPP_ADDRESS)
            .collect(Collectors.toMap(key -> key, yarn.getConfig()::get)));
  }

  @AfterAll
  static void stop() {
    yarn.stop();
    hdfs.close();
  }

  @Test
  void aDriverInTheClusterWritesTheOneStreamWithTheSitesSettings(@TempDir Path dir)
      throws Exception {
    Map<String, String> environment = InstalledSpark.SPARK3.environment(dir);
    environment.put("HADOOP_CONF_DIR", confDir.toString());
    String flags =
        "--master yarn --deploy-mode cluster --num-executors 2 --executor-memory 600m --driver-memory 600m"
            + " --conf spark.yarn.appMasterEnv.SPARK_LOCAL_IP=127.0.0.1"
            + " --conf spark.yarn.jars=local:"
            + environment.get("SPARK_HOME")
            + "/jars/*";

    Program.run(
            dir,
            environment,
            InstalledSpark.SPARK3.submit(flags, "-m 4 --mapping side-input -f /out " + TABLE))
        .succeeded();

    assertThat(Folders.digest(Folders.parts(hdfs.download("/out", dir))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
    assertThat(hdfs.status("/out/part-00003").getReplication()).isEqualTo((short) 1);
  }
}
