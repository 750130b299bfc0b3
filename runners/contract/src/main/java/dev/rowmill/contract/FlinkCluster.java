package dev.rowmill.contract;

import static dev.rowmill.contract.Program.freePort;
import static dev.rowmill.contract.Program.installed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session cluster with two task managers of four slots each. */
public final class FlinkCluster extends Cluster {
  private final String variable;
  private final Path bundle;
  private final int restPort = freePort();
  private final Map<String, String> environment = new HashMap<>();

  /** The Flink whose folder is in that variable, and the bundle of that module. */
  public FlinkCluster(String variable, String module) {
    this.variable = variable;
    bundle = bundle(module);
  }

  @Override
  void start(Path dir, Map<String, String> shared) throws Exception {
    Path home = installed(variable);
    for (String logging : List.of("log4j-console.properties", "log4j-cli.properties")) {
      String withThreads =
          Files.readString(home.resolve("conf").resolve(logging))
              .replaceAll("(?m)(layout.pattern = ).*", "$1[%t] %p %m%n");
      Files.writeString(dir.resolve(logging), withThreads);
    }
    Files.writeString(
        dir.resolve("config.yaml"),
        """
        env.java.opts.all: --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED
        io.tmp.dirs: %s
        jobmanager.bind-host: 127.0.0.1
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.rpc.port: %d
        jobmanager.memory.process.size: 1600m
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        rest.port: %d
        taskmanager.bind-host: 127.0.0.1
        taskmanager.host: 127.0.0.1
        taskmanager.memory.process.size: 1728m
        taskmanager.network.sort-shuffle.min-buffers: 64
        taskmanager.numberOfTaskSlots: 4
        parallelism.default: 8
        """
            .formatted(dir, freePort(), restPort));
    environment.putAll(shared);
    environment.put("JAVA_HOME", installed("CLUSTER_JDK_HOME").toString());
    environment.put("FLINK_CONF_DIR", dir.toString());
    environment.put("FLINK_LOG_DIR", dir.toString());
    startDaemon(
        dir.resolve("master"),
        environment,
        Program.command(home.resolve("bin/jobmanager.sh"), "start-foreground"),
        "Starting the resource manager");
    for (String worker : List.of("first", "second")) {
      startDaemon(
          dir.resolve(worker),
          environment,
          Program.command(home.resolve("bin/taskmanager.sh"), "start-foreground"),
          "Successful registration");
    }
  }

  @Override
  public Program submit(Path dir, String arguments) throws IOException {
    return run(dir, "", bundle, arguments);
  }

  /** Starts {@code flink run} with flags of its own, on any jar. */
  public Program run(Path dir, String flags, Path jar, String arguments) throws IOException {
    List<String> command =
        new ArrayList<>(Program.command(installed(variable).resolve("bin/flink"), "run " + flags));
    command.addAll(Program.command(jar, arguments));
    return new Program(dir, environment, command);
  }

  /** Runs a job of 64 parts, which must be the cluster's first. */
  public void assertEvenSpread(Path dir) throws Exception {
    try (Program job = submit(dir, "--runner=FlinkRunner -f out -m 64 -r 1000 i:1:5:u:0")) {
      job.await().succeeded();
    }
    StringBuilder logs = new StringBuilder();
    for (Program taskManager : workers()) {
      logs.append(taskManager.log());
    }
    EngineContract.assertEvenSpreadOverEightSlots(logs.toString());
  }

  @Override
  String launcherFlags() {
    return "--runner=FlinkRunner --parallelism=4 --flinkMaster=127.0.0.1:" + restPort;
  }

  @Override
  String failAtOnce() {
    return "--numberOfExecutionRetries=0";
  }
}
