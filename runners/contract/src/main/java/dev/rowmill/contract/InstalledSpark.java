package dev.rowmill.contract;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The commands of a Spark whose folder is in a variable, kept on loopback. */
public enum InstalledSpark {
  SPARK3("SPARK_HOME", "2.12"),
  SPARK4("SPARK4_HOME", "2.13");

  private final String variable;
  private final String scala;

  InstalledSpark(String variable, String scala) {
    this.variable = variable;
    this.scala = scala;
  }

  public Map<String, String> environment(Path dir) {
    return new HashMap<>(
        Map.of(
            "SPARK_HOME",
            Program.installed(variable).toString(),
            "JAVA_HOME",
            Program.installed("CLUSTER_JDK_HOME").toString(),
            "SPARK_SCALA_VERSION",
            scala,
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME",
            "localhost",
            "SPARK_LOCAL_DIRS",
            dir.resolve("spark-local").toString()));
  }

  public List<String> command(String program, String arguments) {
    return Program.command(Program.installed(variable).resolve("bin").resolve(program), arguments);
  }

  public List<String> submit(String flags, String arguments) {
    List<String> command =
        new ArrayList<>(command("spark-submit", "--conf spark.ui.enabled=false " + flags));
    command.addAll(Program.command(Cluster.bundle("spark"), arguments));
    return command;
  }
}
