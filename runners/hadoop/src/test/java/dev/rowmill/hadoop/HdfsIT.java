package dev.rowmill.hadoop;

import static dev.rowmill.contract.Folders.EVERY_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.LakeTables;
import dev.rowmill.contract.MiniHdfs;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import dev.rowmill.format.Parquet;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HDFS from the launcher. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class HdfsIT {
  private static final String TABLE = "-r 10007 -e 42 " + EVERY_TYPE;

  private static MiniHdfs hdfs;
  private static String oneStream;

  @TempDir Path dir;

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    hdfs = new MiniHdfs(home.resolve("hdfs"));
    oneStream = Folders.streamDigest(home, TABLE);
    Program.rowmill(home, "-fs file:/// --version").succeeded();
  }

  @AfterAll
  static void stop() {
    hdfs.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DirectRunner", "FlinkRunner", "SparkRunner"})
  void everyRunnerWritesToAUriWithTheSettingsGiven(String runner) throws Exception {
    Program.rowmill(
            dir,
            "--runner="
                + runner
                + " -D dfs.replication=2 -m 3 -f "
                + hdfs.uri()
                + "/by/"
                + runner
                + " "
                + TABLE)
        .succeeded();
    assertWhole("/by/" + runner, 3);
    assertThat(hdfs.status("/by/" + runner + "/part-00002").getReplication()).isEqualTo((short) 2);
  }

  @Test
  void aFolderWithNoSchemeIsOnTheDefaultFileSystemButOneStreamIsLocal() throws Exception {
    MiniHdfs.writeSettings(dir.resolve("conf/core-site.xml"), Map.of("fs.defaultFS", hdfs.uri()));
    MiniHdfs.writeSettings(dir.resolve("conf/hdfs-site.xml"), Map.of("dfs.replication", "1"));
    String home = "/user/" + System.getProperty("user.name");

    Exit exit = withConfDir("-m 2 -f relative " + TABLE);
    withConfDir("-m 2 -f hdfs:///no/host/ " + TABLE);
    withConfDir("-f stream " + TABLE);
    withConfDir("-m 2 -f " + dir.resolve("local").toUri() + " " + TABLE);

    assertThat(exit.err())
        .contains("2 parts in " + hdfs.uri() + home + "/relative in")
        .hasLineCount(1);
    assertWhole(home + "/relative", 2);
    assertWhole("/no/host", 2);
    assertThat(hdfs.status("/no/host/part-00000").getReplication()).isEqualTo((short) 1);
    assertThat(Folders.names(dir)).contains("local", "stream").doesNotContain("relative");
  }

  @Test
  void partitionsWithAwkwardNamesAreWrittenVerifiedAndReplaced() throws Exception {
    LakeTables.spec(dir);
    String job = "lake.yaml --table awkward --format parquet --overwrite -f ";
    Program.rowmill(dir, job + "here --partition-by name").succeeded();
    Program.rowmill(dir, job + hdfs.uri() + "/parted --partition-by name").succeeded();

    Set<String> names = new TreeSet<>();
    RemoteIterator<LocatedFileStatus> files =
        hdfs.files().listFiles(new org.apache.hadoop.fs.Path("/parted"), true);
    while (files.hasNext()) {
      names.add(files.next().getPath().toUri().getPath().substring("/parted/".length()));
    }
    assertThat(names).isEqualTo(Folders.digests(dir.resolve("here")).keySet());
    hdfs.files()
        .delete(
            new org.apache.hadoop.fs.Path("/parted/awkward/name=a b+c/part-00000.snappy.parquet"),
            false);
    assertThat(Program.rowmill(dir, "verify --repair " + hdfs.uri() + "/parted").succeeded().out())
        .hasLineCount(1);
    Program.rowmill(dir, job + hdfs.uri() + "/parted --partition-by truth").succeeded();
    assertThat(hdfs.files().listStatus(new org.apache.hadoop.fs.Path("/parted/awkward")))
        .hasSize(3);
  }

  @Test
  void aFolderIsVerifiedAndRepaired() throws Exception {
    String folder = hdfs.uri() + "/damaged";
    Program.rowmill(dir, "-m 3 -f " + folder + " " + TABLE).succeeded();
    hdfs.upload(Files.writeString(dir.resolve("short"), "x"), "/damaged/part-00001");

    assertThat(Program.rowmill(dir, "verify --repair " + folder).succeeded().out())
        .startsWith("part-00001 has 1 bytes")
        .hasLineCount(1);
    assertWhole("/damaged", 3);
  }

  @Test
  void inputsAreReadFromHdfsAndASpecIsWrittenThere() throws Exception {
    Program.rowmill(dir, "-m 3 -f " + hdfs.uri() + "/in/first " + TABLE).succeeded();
    String local = String.join(" ", Inputs.colspecsWithFiles(dir));
    for (String file : List.of("large", "small")) {
      hdfs.upload(dir.resolve(file), "/in/" + file);
    }
    String remote = local.replace(dir.toString(), hdfs.uri() + "/in");
    Program.rowmill(
            dir,
            "-e 42 -m 4 -f appended --mapping-memory 100KB -i "
                + hdfs.uri()
                + "/in/fir*/ "
                + remote)
        .succeeded();
    assertThat(Folders.digest(Folders.parts(dir.resolve("appended"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE + " " + local));
    assertThat(
            Program.rowmill(
                    dir,
                    "-m 1 i:1:5:u:0 -i "
                        + hdfs.uri()
                        + "/in/first -f "
                        + hdfs.uri()
                        + "/in/first/more")
                .err())
        .contains("would lie inside");

    Path spec = Inputs.writeSpec(dir);
    for (String format : List.of("tsv --no-header", "parquet --overwrite")) {
      Program.rowmill(dir, spec + " -m 1 -f " + hdfs.uri() + "/spec --format " + format)
          .succeeded();
    }
    Path copy = hdfs.download("/spec", dir);
    assertThat(Folders.names(copy.resolve("people"))).containsExactly("part-00000.snappy.parquet");
    assertThat(copy.resolve("orders/part-00000.snappy.parquet"))
        .hasBinaryContent(
            Inputs.stream(
                Selection.of(SpecFile.read(spec.toString()).spec(), "orders"), Parquet.DEFAULT));
  }

  @Test
  void aSiteWhoseDefaultIsLocalStaysLocal() throws Exception {
    MiniHdfs.writeSettings(dir.resolve("conf/core-site.xml"), Map.of("fs.defaultFS", "file:///"));
    withConfDir("-m 2 -f out " + TABLE);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out")))).isEqualTo(oneStream);
  }

  @Test
  void theGenericOptionsOverrideEachOtherAsInHadoop() throws Exception {
    MiniHdfs.writeSettings(
        dir.resolve("site.xml"),
        Map.of("fs.defaultFS", "file:///", "dfs.replication", "2", "dfs.blocksize", "2m"));
    Program.rowmill(
            dir,
            "-Ddfs.replication=1 -fs " + hdfs.uri() + " -conf site.xml -m 1 -f /generic " + TABLE)
        .succeeded();
    assertWhole("/generic", 1);
    assertThat(hdfs.status("/generic/part-00000").getReplication()).isEqualTo((short) 1);
    assertThat(hdfs.status("/generic/part-00000").getBlockSize()).isEqualTo(2 << 20);
  }

  @Test
  void aKilledOverwriteKeepsTheOldOutputAndResumes() throws Exception {
    String to = "-f " + hdfs.uri() + "/again ";
    String table = "-r 1M -e 3 " + EVERY_TYPE;
    Program.rowmill(dir, to + "-m 40 " + TABLE).succeeded();
    assertThat(Program.rowmill(dir, to + "-m 32 " + table).err()).contains("add --overwrite");

    try (Program program =
        new Program(
            dir, Map.of(), Program.command(Program.LAUNCHER, to + "-m 32 --overwrite " + table))) {
      program.awaitUntil(() ->
          hdfs.files()
                  .globStatus(new org.apache.hadoop.fs.Path("/again/_temporary/plan-*/part-*"))
                  .length
              >= 2);
    }
    assertThat(hdfs.status("/again/part-00039").getLen()).isPositive();
    Program.rowmill(dir, to + "-m 32 --resume " + table).succeeded();

    assertThat(Folders.digest(Folders.parts(hdfs.download("/again", dir))))
        .isEqualTo(Folders.streamDigest(dir, table));
  }

  @Test
  void oneStreamReplacesAFileButNoFolder() throws Exception {
    hdfs.files().mkdirs(new org.apache.hadoop.fs.Path("/streams/empty"));
    Program.rowmill(dir, "-r 1 i:1:1:u:0 -f " + hdfs.uri() + "/streams/file").succeeded();
    Program.rowmill(dir, TABLE + " -f " + hdfs.uri() + "/streams/file").succeeded();
    for (String folder : List.of("/streams", "/streams/empty")) {
      assertThat(Program.rowmill(dir, TABLE + " -f " + hdfs.uri() + folder).err())
          .contains("is a folder");
    }

    Path copy = hdfs.download("/streams", dir);
    assertThat(Folders.names(copy)).containsExactly("empty", "file");
    assertThat(copy.resolve("empty")).isEmptyDirectory();
    assertThat(Folders.digest(List.of(copy.resolve("file")))).isEqualTo(oneStream);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -m 1 -f hdfs:///x                | names no host
          -m 1 -f out -conf missing.xml    | -conf missing.xml: cannot read
          -m 1 -f out -conf broken.xml     | -conf broken.xml:
          -m 1 -f nosuch://host/out        | No filesystem found for scheme nosuch
          -f nosuch://host/out             | No filesystem found for scheme nosuch
          -m 1 -f HDFS/a[1]                | misread
          -m 1 --overwrite -f HDFS/foreign | which Rowmill did not write
          """)
  void aWrongRequestIsRefused(String flags, String cause) throws Exception {
    Files.writeString(dir.resolve("broken.xml"), "<configuration><property>");
    hdfs.files().create(new org.apache.hadoop.fs.Path("/foreign/deep/down/file")).close();
    Exit exit = Program.rowmill(dir, flags.replace("HDFS", hdfs.uri()) + " " + TABLE);
    assertThat(exit.err()).contains(cause).hasLineCount(1);
    assertThat(exit.code()).isEqualTo(2);
  }

  private Exit withConfDir(String arguments) throws Exception {
    return Program.run(
            dir,
            Map.of("HADOOP_CONF_DIR", dir.resolve("conf").toString()),
            Program.command(Program.LAUNCHER, arguments))
        .succeeded();
  }

  private void assertWhole(String folder, int parts) throws IOException {
    List<Path> copies = Folders.parts(hdfs.download(folder, dir));
    assertThat(copies).hasSize(parts);
    assertThat(Folders.digest(copies)).isEqualTo(oneStream);
  }
}
