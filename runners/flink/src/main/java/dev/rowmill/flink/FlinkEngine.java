package dev.rowmill.flink;

import dev.rowmill.cli.Engine;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;

/**
 * Flink deals parts to its slots in turn only in DataStream mode, and there only if it may not
 * choose the parallelism by the size of the elements, which are tiny.
 */
public final class FlinkEngine implements Engine {
  private static final double MAX_COPIED_BYTES = 8e6;

  /** Flink 2 has only DataStream mode, which holds all that a bundle sends to a shuffle. */
  private static final long MAX_GATHERED_ELEMENTS = 100;

  private static final Map<String, String> EVEN_SPREAD =
      Map.of("execution.batch.adaptive.auto-parallelism.enabled", "false");

  private static final Map<String, String> EMBEDDED =
      Map.of(
          "jobmanager.bind-host", "127.0.0.1",
          "taskmanager.bind-host", "127.0.0.1",
          "rest.bind-address", "127.0.0.1",
          // The default of 512 for each slot runs out of network buffers on many cores.
          "taskmanager.network.sort-shuffle.min-buffers", "16");

  /**
   * By default the loss of one task manager ends the job. This strategy counts failures at one time
   * as one, and outlasts the time that Flink takes to give up on a lost machine.
   */
  private static final Map<String, String> RETRIES =
      Map.of(
          "restart-strategy.type", "exponential-delay",
          "restart-strategy.exponential-delay.backoff-multiplier", "2",
          "restart-strategy.exponential-delay.attempts-before-reset-backoff", "6");

  @Override
  public String runner() {
    return "FlinkRunner";
  }

  @Override
  public boolean isEmbedded(PipelineOptions options) {
    String master = options.as(FlinkPipelineOptions.class).getFlinkMaster();
    return master.equals("[local]") || (master.equals("[auto]") && !isUnderFlinkRun());
  }

  @Override
  public void tune(PipelineOptions options, Set<String> namedByUser, Load load) throws IOException {
    FlinkPipelineOptions flink = options.as(FlinkPipelineOptions.class);
    if (EnvironmentInformation.getVersion().startsWith("1.")) {
      if (!namedByUser.contains("useDataStreamForBatch")) {
        // That mode keeps a side input for each slot, and gathers groups in the heap before it
        // shuffles them.
        flink.setUseDataStreamForBatch(
            load.shuffledBytes() == 0 && load.heldBytes() <= MAX_COPIED_BYTES);
      }
    } else if (load.shuffledBytes() > 0 && !namedByUser.contains("maxBundleSize")) {
      flink.setMaxBundleSize(MAX_GATHERED_ELEMENTS);
    }
    Map<String, String> settings = new HashMap<>(EVEN_SPREAD);
    if (isEmbedded(options)) {
      settings.putAll(EMBEDDED);
    } else if (!namedByUser.contains("numberOfExecutionRetries")) {
      settings.putAll(RETRIES);
    }
    if (isUnderFlinkRun()) {
      if (namedByUser.contains("flinkConfDir") || namedByUser.contains("flinkMaster")) {
        throw new BadRequestException(
            "flink run has its own settings and master; leave out --flinkConfDir and --flinkMaster");
      }
      ClientEnvironment.add(Configuration.fromMap(settings));
    } else {
      flink.setFlinkConfDir(confDirWith(settings, flink.getFlinkConfDir()).toString());
      if (!namedByUser.contains("filesToStage")) {
        flink.setFilesToStage(Engine.jarsToShip("(flink|slf4j)-.*"));
      }
    }
  }

  private static boolean isUnderFlinkRun() {
    return StreamExecutionEnvironment.getExecutionEnvironment() instanceof StreamContextEnvironment;
  }

  /** Beam takes Flink's settings only from a folder. The user's own go on top of ours. */
  private static Path confDirWith(Map<String, String> settings, @Nullable String usersDir)
      throws IOException {
    Path dir = Files.createTempDirectory("rowmill-flink");
    dir.toFile().deleteOnExit();
    Configuration merged = Configuration.fromMap(settings);
    // Flink would leave this folder in /tmp, where it then locks other users out.
    merged.set(WebOptions.TMP_DIR, dir.toString());
    dir.resolve("flink-web-upload").toFile().deleteOnExit();
    merged.addAll(
        usersDir == null
            ? GlobalConfiguration.loadConfiguration()
            : GlobalConfiguration.loadConfiguration(usersDir));
    Path file = dir.resolve(GlobalConfiguration.getFlinkConfFilename());
    Files.write(file, ConfigurationUtils.convertConfigToWritableLines(merged, true))
        .toFile()
        .deleteOnExit();
    return dir;
  }

  /**
   * Under {@code flink run}, Beam ignores that folder and asks Flink for the client's environment.
   */
  private static final class ClientEnvironment extends StreamExecutionEnvironment {
    static void add(Configuration settings) {
      Configuration merged = new Configuration(settings);
      merged.addAll(Configuration.fromMap(getExecutionEnvironment().getConfiguration().toMap()));
      StreamExecutionEnvironment client = getExecutionEnvironment(merged);
      if (!client.getConfiguration().get(DeploymentOptions.ATTACHED)) {
        throw new BadRequestException(
            "the client claims the folder and checks the result, so it must wait; leave out flink run's -d");
      }
      initializeContextEnvironment(unused -> client);
    }
  }
}
