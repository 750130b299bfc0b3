package dev.rowmill.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.InstalledSpark;
import dev.rowmill.contract.Program;
import dev.rowmill.contract.Program.Exit;
import dev.rowmill.internal.plan.Version;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The full archive, unpacked read-only under a path with spaces, where there is no Maven and no
 * compiler.
 */
@Tag("installed")
class ArchiveIT {
  private static final String TABLE = "-r 20000 -e 42 " + Folders.EVERY_TYPE;

  @TempDir static Path place;
  private static Path home;
  private static Path jre;
  private static List<String> unpacked;

  @BeforeAll
  static void unpack() throws Exception {
    Path folder = Files.createDirectory(place.resolve("my tools & more"));
    String name = "rowmill-" + Version.current() + "-full";
    run("tar", "-xf", Program.CHECKOUT.resolve("target/" + name + ".tar"), "-C", folder);
    home = folder.resolve(name);
    run("chmod", "-R", "a-w", home);
    unpacked = listing();

    jre = folder.resolve("jre");
    run(
        System.getProperty("java.home") + "/bin/jlink",
        "--add-modules",
        "java.se,jdk.unsupported,jdk.management,jdk.security.auth,jdk.zipfs",
        "--output",
        jre);
    for (String tool : List.of("mvn", "javac", "java")) {
      Files.createSymbolicLink(
          Files.createDirectories(place.resolve("broken")).resolve(tool), Path.of("/bin/false"));
    }
  }

  /** Permissions do not bind root, so this looks for changes too. */
  @AfterAll
  static void nothingWasWrittenThere() throws Exception {
    List<String> now = listing();
    run("chmod", "-R", "u+w", home);
    assertThat(now).isEqualTo(unpacked);
  }

  @ParameterizedTest
  @ValueSource(strings = {"FlinkRunner", "SparkRunner"})
  void aJreAloneRunsEachRunnerWithNowhereToKeepACache(String runner, @TempDir Path dir)
      throws Exception {
    assertWritesTheOneStreamQuietly(jre, Path.of("/dev/null"), runner, dir);
  }

  @Test
  void theClustersJavaGivesTheSameBytesAndNoWarning(@TempDir Path dir) throws Exception {
    assertWritesTheOneStreamQuietly(
        Program.installed("CLUSTER_JDK_HOME"), dir.resolve("my cache"), "DirectRunner", dir);

    try (Stream<Path> cached = Files.walk(dir.resolve("my cache"))) {
      assertThat(cached.filter(Files::isRegularFile))
          .singleElement()
          .matches(file -> file.toFile().length() > 1_000_000, "is a class archive");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.csv.gz", "x.jsonl.zst", "x.parquet", "x.avro"})
  void theClustersJavaGivesTheSameValuesOfEveryType(String file, @TempDir Path dir)
      throws Exception {
    String job = Inputs.writeSpec(dir) + " --table orders -f ";
    Path nowhere = Path.of("/dev/null");
    rowmill(jre, nowhere, dir, job + "own/" + file);

    assertThat(
            rowmill(Program.installed("CLUSTER_JDK_HOME"), nowhere, dir, job + "cluster/" + file)
                .err())
        .startsWith("Wrote ")
        .hasLineCount(1);
    assertThat(content(dir.resolve("cluster/" + file)))
        .isEqualTo(content(dir.resolve("own/" + file)));
  }

  /**
   * Its two zones have changed their rules since Java 17 came out, and Turkish has an i without a
   * dot.
   */
  @Test
  void theHostsJavaZoneAndLocaleChangeNoByteOfTimesAndText(@TempDir Path dir) throws Exception {
    String job = Inputs.writeSpec(dir) + " --table people";
    Map<String, String> abroad =
        Map.of(
            "JAVA_HOME",
            Program.installed("CLUSTER_JDK_HOME").toString(),
            "XDG_CACHE_HOME",
            "/dev/null",
            "JAVA_OPTS",
            "-Duser.timezone=Pacific/Chatham -Duser.language=tr -Duser.country=TR");
    assertThat(
            Program.run(dir, abroad, Program.command(home.resolve("bin/rowmill"), job))
                .succeeded()
                .out())
        .hasLineCount(301)
        .isEqualTo(rowmill(jre, Path.of("/dev/null"), dir, job).out());
  }

  @Test
  void importFindsDuckDb(@TempDir Path dir) throws Exception {
    Files.writeString(dir.resolve("t.csv"), "id\n1\n2\n3\n");

    assertThat(rowmill(jre, Path.of("/dev/null"), dir, "import t.csv").out()).contains("rows: 3");
  }

  @Test
  void aBundleOutsideItsEngineSaysWhereItBelongs(@TempDir Path dir) throws Exception {
    Exit exit =
        Program.run(
            dir,
            InstalledSpark.SPARK4.environment(dir),
            Stream.concat(
                    InstalledSpark.SPARK4.command("spark-submit", "--master local").stream(),
                    Stream.of(
                        home.resolve("bundles/rowmill-flink2-bundle.jar").toString(), "--version"))
                .toList());

    assertThat(exit.err())
        .contains("is for Flink 2, but this is Spark; submit rowmill-spark-bundle.jar");
    assertThat(exit.code()).isEqualTo(2);
  }

  @Test
  void itHoldsTheBundlesPipelinesAndNotices() {
    for (String file :
        List.of(
            "bundles/rowmill-flink-bundle.jar",
            "bundles/rowmill-flink2-bundle.jar",
            "bundles/rowmill-spark-bundle.jar",
            "pipelines/bank/bank.yaml",
            "LICENSE",
            "NOTICE")) {
      assertThat(home.resolve(file)).isNotEmptyFile();
    }
    assertThat(home.resolve("notices/spark.txt"))
        .content()
        .contains("spark-core_2.12", "picocli")
        .doesNotContain("junit-jupiter");
  }

  @ParameterizedTest
  @CsvSource({
    "pre, preview",
    "--ove, --overwrite",
    "--format pa, parquet",
    "verify --rep, --repair",
    "explain --mapping si, side-input"
  })
  void bashCompletes(String typed, String completed) throws Exception {
    String script =
        "source \"$0\"; COMP_WORDS=(rowmill $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_LINE=\"rowmill $1\"; _complete_rowmill; echo ${COMPREPLY[*]}";

    assertThat(run("bash", "-c", script, home.resolve("completion/rowmill.bash"), typed).out())
        .isEqualTo(completed + "\n");
  }

  private static void assertWritesTheOneStreamQuietly(
      Path java, Path cache, String runner, Path dir) throws Exception {
    Exit exit = rowmill(java, cache, dir, "--runner=" + runner + " -m 4 -f out " + TABLE);

    assertThat(exit.out() + exit.err()).startsWith("Wrote 20,000 rows").hasLineCount(1);
    assertThat(Folders.digest(Folders.parts(dir.resolve("out"))))
        .isEqualTo(Folders.streamDigest(dir, TABLE));
  }

  private static Exit rowmill(Path java, Path cache, Path dir, String arguments) throws Exception {
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME",
            java.toString(),
            "XDG_CACHE_HOME",
            cache.toString(),
            "PATH",
            place.resolve("broken") + ":" + System.getenv("PATH"));
    return Program.run(dir, environment, Program.command(home.resolve("bin/rowmill"), arguments))
        .succeeded();
  }

  /** Each Java brings its own zlib, which is free to compress otherwise. */
  private static byte[] content(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return (file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes();
    }
  }

  private static List<String> listing() throws IOException {
    try (Stream<Path> paths = Files.walk(home)) {
      return paths.map(path -> path + " " + path.toFile().lastModified()).sorted().toList();
    }
  }

  private static Exit run(Object... command) throws Exception {
    return Program.run(place, Map.of(), Stream.of(command).map(Object::toString).toList())
        .succeeded();
  }
}
