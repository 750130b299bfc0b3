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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What must hold on a real cluster. A job there is slow, so the releases of the engines share the
 * checks out; -Drowmill.every.check=true runs all on each.
 */
@Tag("installed")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class ClusterContract {
  /** In the order in which they run, since the last costs a worker. */
  public enum Check {
    JOIN,
    ICEBERG,
    DELTA,
    KAFKA,
    LAUNCHER,
    UNSHARED_FOLDER,
    LOST_WORKER
  }

  private static final String TABLE = "-r 100003 -e 42 " + EVERY_TYPE;

  private final Cluster cluster;
  private final Set<Check> checks;
  private @Nullable S3Server s3;

  /** {@code LAUNCHER} must be among the checks where the launcher brings this release. */
  protected ClusterContract(Cluster cluster, Check... checks) {
    this.cluster = cluster;
    this.checks = Set.of(checks);
  }

  @BeforeAll
  final void start(@TempDir Path dir) throws Exception {
    s3 = new S3Server(dir.resolve("s3"));
    cluster.start(dir, s3.environment());
  }

  @AfterAll
  final void stop() throws IOException {
    cluster.stop();
    requireNonNull(s3).close();
  }

  final Stream<Check> checks() {
    boolean runsAll = Boolean.getBoolean("rowmill.every.check");
    return Stream.of(Check.values())
        .filter(check -> checks.contains(check) || (runsAll && check != Check.LAUNCHER));
  }

  @ParameterizedTest
  @MethodSource("checks")
  final void holds(Check check, @TempDir Path dir) throws Exception {
    switch (check) {
      case JOIN -> theBundleJoinsASpecIntoParquet(dir);
      case ICEBERG -> theBundleCommitsAPartitionedTableOnS3(dir, "iceberg");
      case DELTA -> theBundleCommitsAPartitionedTableOnS3(dir, "delta");
      case KAFKA -> theBundleSendsEachKeysRowsToKafkaInOrder(dir);
      case LAUNCHER -> theLauncherRunsAJobWithSideInputsThere(dir);
      case UNSHARED_FOLDER -> workersThatDoNotShareTheFolderFailAndSaySo(dir);
      case LOST_WORKER -> aWorkerKilledMidJobChangesNoByte(dir);
    }
  }

  private void theBundleJoinsASpecIntoParquet(Path dir) throws Exception {
    Path file = Inputs.writeSpec(dir);
    Selection orders = Selection.of(SpecFile.read(file.toString()).spec(), "orders");
    try (Program job =
        cluster.submit(
            dir, file + " -f out -m 1 --format parquet --compression zstd --mapping join")) {
      job.await().succeeded();
    }
    Format format = new Parquet(Codec.ZSTD);
    assertThat(dir.resolve("out/orders/part-00000" + format.extension()))
        .hasBinaryContent(Inputs.stream(orders, format));
  }

  private void theBundleCommitsAPartitionedTableOnS3(Path dir, String format) throws Exception {
    LakeTables.spec(dir);
    String table =
        "lake.yaml --table sales --partition-by region --order-by note --format " + format + " -f ";
    try (Program job = cluster.submit(dir, table + "s3://lake/" + format)) {
      job.await().succeeded();
    }
    Program.rowmill(dir, table + format).succeeded();

    Map<String, String> here = Folders.digests(dir.resolve(format));
    assertThat(requireNonNull(s3).digests(format))
        .containsAllEntriesOf(Folders.dataOf(here))
        .hasSameSizeAs(here);
  }

  private void theBundleSendsEachKeysRowsToKafkaInOrder(Path dir) throws Exception {
    String table =
        Program.CHECKOUT.resolve("pipelines/clicks/stream.yaml")
            + " --table clicks --start 2024-06-01 --duration 20s --format csv --no-header";
    try (KafkaBroker kafka = new KafkaBroker(dir.resolve("kafka"), true);
        Program job = cluster.submit(dir, table + " -m 3 --key user -f " + kafka.address())) {
      assertThat(job.await().succeeded().err()).contains("Wrote 20,000 rows");
      kafka.assertHolds(
          "clicks",
          Program.rowmill(dir, table).succeeded().out().lines().toList(),
          row -> row.split(",", -1)[2]);
    }
  }

  private void theLauncherRunsAJobWithSideInputsThere(Path dir) throws Exception {
    Map<String, String> loopback =
        Map.of("SPARK_LOCAL_IP", "127.0.0.1", "JAVA_OPTS", "-Dspark.ui.enabled=false");
    Program.run(
            dir,
            loopback,
            Program.command(
                Program.LAUNCHER,
                cluster.launcherFlags() + " -f out -m 8 --mapping side-input " + TABLE))
        .succeeded();
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
  }

  /** Each process finds its own working directory behind that one path. */
  private void workersThatDoNotShareTheFolderFailAndSaySo(Path dir) throws Exception {
    try (Program job =
        cluster.submit(dir, cluster.failAtOnce() + " -f /proc/self/cwd/out -m 2 " + TABLE)) {
      Exit exit = job.await();
      assertThat(exit.err())
          .contains(
              "rowmill: cannot write /proc/self/cwd/out: the workers do not share this folder");
      assertThat(exit.code()).isEqualTo(1);
    }
    assertThat(dir.resolve("out")).isEmptyDirectory();
  }

  private void aWorkerKilledMidJobChangesNoByte(Path dir) throws Exception {
    String table = "-r 4M -e 7 " + EVERY_TYPE;
    Path out = dir.resolve("out");
    Program worker = cluster.workers().get(0);
    try (Program job = cluster.submit(dir, "-f out -m 64 " + table)) {
      job.awaitUntil(() -> Folders.stagedParts(out) >= 2 && isWriting(worker));
      worker.kill();
      assertThat(out.resolve("_SUCCESS")).doesNotExist();
      assertThat(job.await().succeeded().err()).contains("Wrote 4,000,000 rows");
    }
    assertThat(Folders.digest(Folders.parts(out))).isEqualTo(Folders.streamDigest(dir, table));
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
