package dev.rowmill.direct;

import static dev.rowmill.direct.InProcess.rowmill;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.cli.Console;
import dev.rowmill.cli.Main;
import dev.rowmill.contract.Folders;
import dev.rowmill.contract.LakeTables;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.S3Server;
import dev.rowmill.direct.FaultyProxy.Fate;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** S3, on a real server and through a proxy that counts requests and breaks them. */
@Tag("installed")
class S3IT {
  private static final String JOB =
      "lake.yaml --table sales -r 300 --partition-by region -m 1 --format delta";

  @TempDir static Path dir;
  private static S3Server s3;
  private FaultyProxy proxy;

  @BeforeAll
  static void start() throws Exception {
    LakeTables.spec(dir);
    s3 = new S3Server(dir.resolve("s3"));
  }

  @AfterAll
  static void stop() throws IOException {
    s3.close();
  }

  @BeforeEach
  void connect() throws IOException {
    proxy = new FaultyProxy(s3.port());
    S3Server.use(proxy.endpoint());
  }

  @AfterEach
  void disconnect() throws IOException {
    proxy.close();
  }

  @Test
  void aFolderHasTheLocalBytesAndIsVerifiedAndRepaired() throws Exception {
    String job = "lake.yaml --format parquet --partition-by name,blank --order-by note -f ";
    rowmill(dir, job + "same").succeeded();
    rowmill(dir, job + "s3://lake/same/").succeeded();
    assertThat(s3.digests("same")).isEqualTo(Folders.digests(dir.resolve("same")));

    String part = "same/awkward/name=a b+c/blank=/part-00000.snappy.parquet";
    s3.put(part, new byte[s3.read(part).length]);
    assertThat(rowmill(dir, "verify --repair s3://lake/same").succeeded().out())
        .contains("has the checksum")
        .hasLineCount(1);
    assertThat(s3.digests("same")).isEqualTo(Folders.digests(dir.resolve("same")));
    assertThat(s3.openUploads("same/")).isEmpty();
  }

  @Test
  void oneFileGoesUpInPartsAndSpecsAndInputsComeDown() throws Exception {
    String table = "-r 300K -e 1 s:60:1B:u:0";
    s3.client()
        .createMultipartUpload(request -> request.bucket(S3Server.BUCKET).key("in/rows.txt"));
    rowmill(dir, table + " -f s3://lake/in/rows.txt").succeeded();
    assertThat(proxy.requests).filteredOn(request -> request.is("PUT \\S*partNumber")).hasSize(3);
    assertThat(s3.openUploads("in/")).isEmpty();

    assertThat(rowmill(dir, "-e 1 -i s3://lake/in/*.txt i:1:9:u:0").succeeded().out())
        .isEqualTo(rowmill(dir, table + " i:1:9:u:0").out());
    s3.put("in/names.txt", "only\n".getBytes(UTF_8));
    s3.put(
        "in/t.yaml", "tables: {t: {rows: 2, columns: {name: {file: names.txt}}}}".getBytes(UTF_8));
    assertThat(rowmill(dir, "s3://lake/in/t.yaml").succeeded().out())
        .isEqualTo("name\nonly\nonly\n");
    assertThat(rowmill(dir, "s3://lake/in/t.yaml -f s3://lake/in/names.txt --overwrite").err())
        .contains("is the input");
  }

  /** More than 1,000 files take several pages of each listing. */
  @Test
  void requestsAreLinearInThePartsAndNoneCopies() throws Exception {
    Files.writeString(
        dir.resolve("many.yaml"),
        "tables: {t: {rows: 1, partition_by: id, columns: {id: {type: int, sequence: true}, n: {type: int}}}}");
    rowmill(dir, "many.yaml -r 100 -f s3://lake/few").succeeded();
    int forFew = proxy.requests.size();
    rowmill(dir, "many.yaml -r 1100 -f s3://lake/many").succeeded();

    assertThat(proxy.requests.size() - 2 * forFew).isBetween(3 * 1000 - 10, 3 * 1000 + 10);
    assertThat(rowmill(dir, "verify s3://lake/many").succeeded().err()).contains("1,100 rows");
    rowmill(dir, "many.yaml -r 2 -f s3://lake/many --overwrite").succeeded();
    assertThat(s3.digests("many")).hasSize(4);
    assertThat(proxy.requests)
        .noneMatch(request -> request.is(".*x-amz-copy-source"))
        .anyMatch(request -> request.is("PUT \\S*/_temporary/lock .*if-none-match: \\*"));
  }

  /**
   * From that change on every request is denied, so the run can no more clean up than a dead one.
   */
  @Test
  void aKillAtAnyStepOfAnOverwriteLeavesNothingThatLooksWholeAndIsResumed() throws Exception {
    List<Map<String, String>> bySeed = List.of(local(JOB + " -e 0"), local(JOB + " -e 1"));
    String job = JOB + " --overwrite -f s3://lake/killed -e ";
    rowmill(dir, job + 1).succeeded();
    for (int step = 0; ; step++) {
      AtomicInteger changesLeft = new AtomicInteger(step);
      proxy.fate =
          request -> changesLeft.addAndGet(request.isChange() ? -1 : 0) < 0 ? Fate.DENY : Fate.PASS;
      rowmill(dir, job + step % 2);
      proxy.fate = request -> Fate.PASS;
      if (changesLeft.get() >= 0) {
        assertThat(step).isGreaterThan(15);
        return;
      }
      Map<String, String> left = s3.digests("killed");
      if (left.containsKey("_SUCCESS")
          || left.keySet().stream().anyMatch(name -> name.contains("_delta_log"))) {
        assertThat(Folders.dataOf(left)).as("killed at step %d", step).isIn(bySeed);
      }
      rowmill(dir, job + step % 2 + " --resume").succeeded();
      assertWhole("killed", bySeed.get(step % 2));
    }
  }

  @Test
  void aResumeUploadsOnlyWhatIsMissingOrWasAborted() throws Exception {
    String job = "-r 1000 -e 1 -m 4 i:1:999:u:0 -f ";
    proxy.fate = request -> request.is("POST \\S*/part-\\S*uploadId") ? Fate.DENY : Fate.PASS;
    assertThat(rowmill(dir, job + "s3://lake/resumed").err()).contains("--resume goes on");
    proxy.fate = request -> Fate.PASS;
    s3.client()
        .listMultipartUploads(
            request -> request.bucket(S3Server.BUCKET).prefix("resumed/part-00002"))
        .uploads()
        .forEach(upload ->
            s3.client()
                .abortMultipartUpload(request ->
                    request.bucket(S3Server.BUCKET).key(upload.key()).uploadId(upload.uploadId())));
    s3.client()
        .createMultipartUpload(
            request -> request.bucket(S3Server.BUCKET).key("resumed/theirs.bin"));

    assertThat(rowmill(dir, job + "s3://lake/resumed --resume").succeeded().err())
        .contains("Wrote 250 rows", "750 rows kept");
    rowmill(dir, job + "resumed").succeeded();
    assertThat(s3.digests("resumed")).isEqualTo(Folders.digests(dir.resolve("resumed")));
    assertThat(s3.openUploads("resumed/")).containsExactly("resumed/theirs.bin");
  }

  /** The first run stands still at one of its changes, while the second does all its work. */
  @Test
  void twoRunsOnOnePrefixNeverGiveAMixture() throws Exception {
    Map<String, String> first = local(JOB + " -e 1");
    Map<String, String> second = local(JOB + " -e 2");
    String folder = "raced";
    String job = JOB + " --overwrite -f s3://lake/" + folder;
    rowmill(dir, job + " -e 2").succeeded();
    for (int step = 0; ; step++) {
      AtomicInteger changesLeft = new AtomicInteger(step);
      proxy.fate =
          request -> {
            synchronized (changesLeft) {
              if (request.isChange() && changesLeft.getAndDecrement() == 0) {
                S3Server.use(s3.endpoint());
                Main.run(
                    (job + " -e 2").split(" ", -1),
                    new Console(
                        dir,
                        InputStream.nullInputStream(),
                        Channels.newChannel(OutputStream.nullOutputStream())));
                S3Server.use(proxy.endpoint());
              }
            }
            return Fate.PASS;
          };
      rowmill(dir, job + " -e 1");
      proxy.fate = request -> Fate.PASS;
      if (changesLeft.get() >= 0) {
        assertThat(step).isGreaterThan(15);
        return;
      }
      Map<String, String> left = s3.digests(folder);
      if (left.containsKey("_SUCCESS")) {
        assertThat(Folders.dataOf(left)).as("paused at step %d", step).isIn(first, second);
        assertThat(rowmill(dir, "verify s3://lake/" + folder).code())
            .as("paused at step %d", step)
            .isZero();
      }
      assertThat(s3.openUploads(folder + "/")).as("paused at step %d", step).isEmpty();
      if (!left.containsKey("_SUCCESS")) {
        rowmill(dir, job + " -e 2").succeeded();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLOW_DOWN", "DROP_HALFWAY", "LOSE_ANSWER"})
  void aRequestThatFailsOnceChangesNoByte(Fate fault) throws Exception {
    String job = "-r 300K -e 1 -m 2 s:60:1B:u:0";
    Set<String> seen = ConcurrentHashMap.newKeySet();
    String hit =
        fault == Fate.SLOW_DOWN
            ? "PUT \\S*partNumber=2"
            : fault == Fate.DROP_HALFWAY ? "PUT \\S*/part-" : "PUT|POST";
    proxy.fate =
        request ->
            request.is(hit) && seen.add(request.head().lines().findFirst().orElseThrow())
                ? fault
                : Fate.PASS;

    rowmill(dir, job + " -f s3://lake/" + fault).succeeded();

    assertThat(seen).hasSizeGreaterThan(1);
    assertWhole(fault.name(), local(job));
  }

  @Test
  void aMissingBucketWrongKeysAndADeadEndpointGetPlainMessages() throws Exception {
    String at = "S3 at " + proxy.endpoint().substring("http://".length());
    assertThat(rowmill(dir, "lake.yaml -f s3://missing/out").err())
        .isEqualTo(
            "rowmill: cannot write s3://missing/out: "
                + at
                + " has no bucket missing; create it first\n");
    assertThat(rowmill(dir, "lake.yaml -f s3://key:secret@lake/out").err())
        .contains("is written s3://bucket/path")
        .doesNotContain("secret@");

    System.setProperty("aws.secretAccessKey", "wrong");
    assertThat(rowmill(dir, "lake.yaml --verbose -f s3://lake/denied").err())
        .contains(at + " does not accept the keys (SignatureDoesNotMatch)");

    S3Server.use("http://127.0.0.1:" + Program.freePort());
    assertThat(rowmill(dir, "verify s3://lake/out").err())
        .matches("rowmill: cannot reach S3 at 127.0.0.1:\\d+: Connection refused\n");
  }

  @Test
  void aCatalogThatCannotRegisterTablesGetsThemToo() throws Exception {
    String job =
        "lake.yaml --table sales --format iceberg --partition-by day -f s3://lake/tables --namespace n --catalog "
            + s3.catalog();
    rowmill(dir, job + " -r 9").succeeded();
    rowmill(dir, job + " --overwrite").succeeded();
    rowmill(dir, "lake.yaml --format parquet -f plain").succeeded();

    assertThat(rowmill(dir, "verify s3://lake/tables").code()).isZero();

    assertThat(
            Program.run(
                    dir,
                    s3.environment(),
                    Program.command(
                        Program.installed("PYICEBERG_HOME").resolve("bin/python"),
                        Program.CHECKOUT.resolve("runners/direct/src/test/resources/lakehouse.py")
                            + " iceberg_on_s3 plain/sales "
                            + job.substring(job.indexOf("http"))
                            + " n.sales"))
                .succeeded()
                .out())
        .isEqualTo("same\n");
  }

  private static Map<String, String> local(String job) throws IOException {
    Path folder = Files.createTempDirectory(dir, "local");
    rowmill(dir, job + " -f " + folder).succeeded();
    return Folders.dataOf(Folders.digests(folder));
  }

  private static void assertWhole(String folder, Map<String, String> data) throws IOException {
    Map<String, String> found = s3.digests(folder);
    assertThat(Folders.dataOf(found)).as(folder).isEqualTo(data);
    assertThat(found.keySet())
        .as(folder)
        .contains("_SUCCESS")
        .noneMatch(name -> name.startsWith("_temporary"));
    assertThat(rowmill(dir, "verify s3://lake/" + folder).code()).as(folder).isZero();
    assertThat(s3.openUploads(folder + "/")).as(folder).isEmpty();
  }
}
