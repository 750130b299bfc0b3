package dev.rowmill.spark;

import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The commands of the Spark at SPARK_HOME, kept on loopback. */
final class InstalledSpark {
  private static final Path BUNDLE =
      Program.CHECKOUT.resolve("runners/spark/target/rowmill-spark-bundle.jar");

  private InstalledSpark() {}

  static Map<String, String> environment(Path dir) {
    return new HashMap<>(
        Map.of(
            "SPARK_HOME",
            ClusterContract.installed("SPARK_HOME").toString(),
            "JAVA_HOME",
            ClusterContract.installed("CLUSTER_JDK_HOME").toString(),
            "SPARK_SCALA_VERSION",
            "2.12",
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME",
            "localhost",
            "SPARK_LOCAL_DIRS",
            dir.resolve("spark-local").toString()));
  }

  static List<String> command(String program, String arguments) {
    return Program.command(
        ClusterContract.installed("SPARK_HOME").resolve("bin").resolve(program), arguments);
  }

  static List<String> submit(String flags, String arguments) {
    List<String> command =
        new ArrayList<>(command("spark-submit", "--conf spark.ui.enabled=false " + flags));
    command.addAll(Program.command(BUNDLE, arguments));
    return command;
  }
}
