package dev.rowmill.contract;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A real cluster of an installed engine: a master and two workers, on loopback. */
public abstract class Cluster {
  private final List<Program> daemons = new ArrayList<>();

  /** Starts the master and then the workers. They and all jobs get that environment too. */
  abstract void start(Path dir, Map<String, String> environment) throws Exception;

  /** Starts the engine's own submit command on its bundle. */
  public abstract Program submit(Path dir, String arguments) throws IOException;

  /** The launcher's flags for this cluster. */
  abstract String launcherFlags();

  /** Flags that spare a doomed job the wait between its retries. */
  String failAtOnce() {
    return "";
  }

  /** The bundle of a module under runners/. */
  public static Path bundle(String module) {
    return Program.CHECKOUT.resolve(
        "runners/%1$s/target/rowmill-%1$s-bundle.jar".formatted(module));
  }

  final List<Program> workers() {
    return daemons.subList(1, daemons.size());
  }

  final void startDaemon(
      Path dir, Map<String, String> environment, List<String> command, String readyWhenLogged)
      throws Exception {
    Map<String, String> inherited = new HashMap<>(environment);
    inherited.put("JAVA_TOOL_OPTIONS", Program.SHORT_RUN);
    Program daemon = new Program(Files.createDirectories(dir), inherited, command);
    daemons.add(daemon);
    daemon.awaitUntil(() -> daemon.log().contains(readyWhenLogged));
  }

  final void stop() throws IOException {
    while (!daemons.isEmpty()) {
      daemons.remove(daemons.size() - 1).close();
    }
  }
}
