package dev.rowmill.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.ClusterContract;
import dev.rowmill.contract.EngineContract;
import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A session cluster with two task managers of four slots each. */
class FlinkClusterIT extends ClusterContract {
  private static final Path BUNDLE =
      Program.CHECKOUT.resolve("runners/flink/target/rowmill-flink-bundle.jar");

  private final int restPort = freePort();
  private final List<Program> taskManagers = new ArrayList<>();
  private Path home;
  private Map<String, String> environment;

  @Override
  protected void startCluster(Path dir) throws Exception {
    home = installed("FLINK_HOME");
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
    environment =
        withS3(
            Map.of(
                "JAVA_HOME",
                installed("CLUSTER_JDK_HOME").toString(),
                "FLINK_CONF_DIR",
                dir.toString(),
                "FLINK_LOG_DIR",
                dir.toString()));
    startDaemon(
        dir.resolve("master"),
        environment,
        Program.command(home.resolve("bin/jobmanager.sh"), "start-foreground"),
        "Starting the resource manager");
    for (String worker : List.of("first", "second")) {
      taskManagers.add(
          startDaemon(
              dir.resolve(worker),
              environment,
              Program.command(home.resolve("bin/taskmanager.sh"), "start-foreground"),
              "Successful registration"));
    }
  }

  @Override
  protected Program submit(Path dir, String arguments) throws IOException {
    return flinkRun(dir, "", arguments);
  }

  @Override
  protected String launcherFlags() {
    return "--runner=FlinkRunner --parallelism=4 --flinkMaster=127.0.0.1:" + restPort;
  }

  @Override
  protected String failAtOnce() {
    return "--numberOfExecutionRetries=0";
  }

  @Test
  @Order(0)
  void flinkRunSpreadsPartsEvenlyAndRefusesToDetach(@TempDir Path dir) throws Exception {
    try (Program job = flinkRun(dir, "-d", "-f out -m 64 -r 1000 i:1:5:u:0")) {
      assertThat(job.await().err()).contains("leave out flink run's -d");
    }
    try (Program job = submit(dir, "--runner=FlinkRunner -f out -m 64 -r 1000 i:1:5:u:0")) {
      job.await().succeeded();
    }
    StringBuilder logs = new StringBuilder();
    for (Program taskManager : taskManagers) {
      logs.append(taskManager.log());
    }
    EngineContract.assertEvenSpreadOverEightSlots(logs.toString());
  }

  private Program flinkRun(Path dir, String flags, String arguments) throws IOException {
    List<String> command =
        new ArrayList<>(Program.command(home.resolve("bin/flink"), "run " + flags));
    command.addAll(Program.command(BUNDLE, arguments));
    return new Program(dir, environment, command);
  }
}
