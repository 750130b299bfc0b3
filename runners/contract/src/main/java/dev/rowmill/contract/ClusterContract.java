package dev.rowmill.contract;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program.Exit;
import dev.rowmill.format.Format;
import dev.rowmill.format.Parquet;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * What must hold on a real cluster of an installed engine: a master and two workers, on loopback.
 */
@Tag("installed")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class ClusterContract {
  private static final String TABLE = "-r 100003 -e 42 " + EVERY_TYPE;

  private final Deque<Program> daemons = new ArrayDeque<>();
  private @Nullable S3Server s3;

  /** Starts the master and then two workers with {@link #startDaemon}. */
  protected abstract void startCluster(Path dir) throws Exception;

  /** Starts the engine's own submit command on the bundle. */
  protected abstract Program submit(Path dir, String arguments) throws IOException;

  /** The launcher's flags for this cluster. */
  protected abstract String launcherFlags();

  /** Flags that spare a doomed job the wait between its retries. */
  protected String failAtOnce() {
    return "";
  }

  @BeforeAll
  final void start(@TempDir Path dir) throws Exception {
    s3 = new S3Server(dir.resolve("s3"));
    startCluster(dir);
  }

  /** An environment, with the settings that lead to this cluster's S3. */
  protected final Map<String, String> withS3(Map<String, String> environment) {
    Map<String, String> both = new HashMap<>(environment);
    both.putAll(requireNonNull(s3).environment());
    return both;
  }

  @AfterAll
  final void stop() throws IOException {
    while (!daemons.isEmpty()) {
      daemons.pop().close();
    }
    requireNonNull(s3).close();
  }

  @Test
  @Order(1)
  void theBundleJoinsASpecIntoParquet(@TempDir Path dir) throws Exception {
    Path file = Inputs.writeSpec(dir);
    Selection orders = Selection.of(SpecFile.read(file.toString()).spec(), "orders");
    try (Program job =
        submit(dir, file + " -f out -m 1 --format parquet --compression zstd --mapping join")) {
      job.await().succeeded();
    }
    Format format = new Parquet(Codec.ZSTD);
    assertThat(dir.resolve("out/orders/part-00000" + format.extension()))
        .hasBinaryContent(Inputs.stream(orders, format));
  }

  @Test
  @Order(1)
  void theBundleCommitsPartitionedTablesOnS3(@TempDir Path dir) throws Exception {
    LakeTables.spec(dir);
    for (String format : List.of("iceberg", "delta")) {
      String table =
          "lake.yaml --table sales --partition-by region --order-by note --format "
              + format
              + " -f ";
      try (Program job = submit(dir, table + "s3://lake/" + format)) {
        job.await().succeeded();
      }
      Program.rowmill(dir, table + format).succeeded();

      Map<String, String> here = Folders.digests(dir.resolve(format));
      assertThat(requireNonNull(s3).digests(format))
          .containsAllEntriesOf(Folders.dataOf(here))
          .hasSameSizeAs(here);
    }
  }

  @Test
  @Order(1)
  void theBundleSendsEachKeysRowsToKafkaInOrder(@TempDir Path dir) throws Exception {
    String table =
        Program.CHECKOUT.resolve("pipelines/clicks/stream.yaml")
            + " --table clicks --start 2024-06-01 --duration 20s --format csv --no-header";
    try (KafkaBroker kafka = new KafkaBroker(dir.resolve("kafka"), true);
        Program job = submit(dir, table + " -m 3 --key user -f " + kafka.address())) {
      assertThat(job.await().succeeded().err()).contains("Wrote 20,000 rows");
      kafka.assertHolds(
          "clicks",
          Program.rowmill(dir, table).succeeded().out().lines().toList(),
          row -> row.split(",", -1)[2]);
    }
  }

  @Test
  @Order(2)
  void theLauncherRunsAJobWithSideInputsThere(@TempDir Path dir) throws Exception {
    Map<String, String> loopback =
        Map.of("SPARK_LOCAL_IP", "127.0.0.1", "JAVA_OPTS", "-Dspark.ui.enabled=false");
    Program.run(
            dir,
            loopback,
            Program.command(
                Program.LAUNCHER, launcherFlags() + " -f out -m 8 --mapping side-input " + TABLE))
        .succeeded();
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
  }

  /** Each process finds its own working directory behind that one path. */
  @Test
  @Order(3)
  void workersThatDoNotShareTheFolderFailAndSaySo(@TempDir Path dir) throws Exception {
    try (Program job = submit(dir, failAtOnce() + " -f /proc/self/cwd/out -m 2 " + TABLE)) {
      Exit exit = job.await();
      assertThat(exit.err())
          .contains(
              "rowmill: cannot write /proc/self/cwd/out: the workers do not share this folder");
      assertThat(exit.code()).isEqualTo(1);
    }
    assertThat(dir.resolve("out")).isEmptyDirectory();
  }

  @Test
  @Order(4)
  void aWorkerKilledMidJobChangesNoByte(@TempDir Path dir) throws Exception {
    String table = "-r 4M -e 7 " + EVERY_TYPE;
    Path out = dir.resolve("out");
    try (Program job = submit(dir, "-f out -m 64 " + table)) {
      job.awaitUntil(() -> Folders.stagedParts(out) >= 2 && isWriting(daemons.element()));
      daemons.element().kill();
      assertThat(out.resolve("_SUCCESS")).doesNotExist();
      assertThat(job.await().succeeded().err()).contains("Wrote 4,000,000 rows");
    }
    assertThat(Folders.digest(Folders.parts(out))).isEqualTo(Folders.streamDigest(dir, table));
  }

  protected final Program startDaemon(
      Path dir, Map<String, String> environment, List<String> command, String readyWhenLogged)
      throws Exception {
    Map<String, String> inherited = new HashMap<>(environment);
    inherited.put("JAVA_TOOL_OPTIONS", Program.SHORT_RUN);
    Program daemon = new Program(Files.createDirectories(dir), inherited, command);
    daemons.push(daemon);
    daemon.awaitUntil(() -> daemon.log().contains(readyWhenLogged));
    return daemon;
  }

  public static Path installed(String variable) {
    return Path.of(
        requireNonNull(
            System.getenv(variable),
            variable + " is not set; .ci/run shows how to install the engine"));
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the worker, or a process that it started, has a part open. */
  private static boolean isWriting(Program worker) {
    return Stream.concat(Stream.of(worker.handle()), worker.handle().descendants())
        .anyMatch(process -> {
          try {
            Path descriptors = Path.of("/proc/" + process.pid() + "/fd");
            for (String descriptor : Folders.names(descriptors)) {
              if (Files.readSymbolicLink(descriptors.resolve(descriptor))
                  .toString()
                  .contains("/part-")) {
                return true;
              }
            }
            return false;
          } catch (IOException | UncheckedIOException closedMeanwhile) {
            return false;
          }
        });
  }
}
