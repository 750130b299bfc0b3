package dev.rowmill.bench;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.literal.Quantities;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The programs that race. Each writes into its working directory. */
final class Contenders {
  static final int CORES = Runtime.getRuntime().availableProcessors();
  static final List<String> RUNNERS = List.of("DirectRunner", "FlinkRunner", "SparkRunner");
  static final Path CHECKOUT = Path.of(requireNonNull(System.getProperty("checkout")));
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";
  private static final String OWN_CLASS_PATH =
      requireNonNull(System.getProperty("java.class.path"));

  private Contenders() {}

  static Contender folder(String runner, Workload workload, String javaOptions) {
    return launcher("Rowmill, " + runner, workload, javaOptions, "--runner=" + runner, "-f", "out");
  }

  static Contender launcher(String name, Workload workload, String javaOptions, String... flags) {
    return Contender.of(
        name,
        "env",
        "JAVA_OPTS=" + javaOptions,
        CHECKOUT.resolve("bin/rowmill"),
        arguments(workload),
        List.of(flags));
  }

  static Contender appending(String name, String input, Workload added, String... flags) {
    return Contender.of(
        name,
        CHECKOUT.resolve("bin/rowmill"),
        "-e",
        Workload.SEED,
        "-i",
        input,
        added.columns(),
        "-f",
        "out",
        List.of(flags));
  }

  /** A command that is none of generate's, or takes no workload. */
  static Contender rowmill(String name, Object... arguments) {
    return Contender.of(name, CHECKOUT.resolve("bin/rowmill"), List.of(arguments));
  }

  static Contender barePicocli() {
    return Contender.of(
        "a bare picocli program",
        JAVA,
        "-cp",
        OWN_CLASS_PATH,
        BarePicocli.class.getName(),
        "-r",
        "{rows}");
  }

  static Contender plainWrite(long bytes) {
    return new Contender(
        "plain write of " + Quantities.formatBytes((double) bytes),
        IntStream.range(0, CORES)
            .mapToObj(core ->
                List.of(
                    "dd",
                    "if=/dev/zero",
                    "of=" + core,
                    "bs=256K",
                    "count=" + bytes / CORES,
                    "iflag=count_bytes"))
            .toList());
  }

  /** Releases of DuckDB differ in which workload they are best at, so several take part. */
  static List<Contender> duckDbs(Workload workload, String options) throws IOException {
    return duckDbs(workload.query(".sql"), options);
  }

  static List<Contender> duckDbs(String query, String options) throws IOException {
    return duckDbs(DuckDbPeer.class, query, "{rows}", options);
  }

  static List<Contender> duckDbs(Class<?> main, String... arguments) throws IOException {
    return Stream.of(System.getProperty("duckdb").split(" "))
        .map(version ->
            Contender.of(
                "DuckDB " + version.substring(0, version.lastIndexOf('.')),
                JAVA,
                "-cp",
                CHECKOUT.resolve("target/peers/duckdb/duckdb_jdbc-" + version + ".jar")
                    + File.pathSeparator
                    + OWN_CLASS_PATH,
                main.getName(),
                List.of(arguments)))
        .toList();
  }

  static Contender sparkSubmit(Workload workload) {
    return Contender.of(
        "Rowmill, spark-submit",
        spark("spark-submit"),
        CHECKOUT.resolve("runners/spark/target/rowmill-spark-bundle.jar"),
        arguments(workload),
        "--runner=SparkRunner",
        "-f",
        "out");
  }

  static Contender sparkSql(Workload workload) throws IOException {
    return sparkSql(
        workload,
        "csv OPTIONS (sep '\\u0001', quote '', ignoreLeadingWhiteSpace false, ignoreTrailingWhiteSpace false)");
  }

  /** The Java port of TPC-H's generator, with a thread for each core. */
  static Contender tpch(double scale) {
    return Contender.of(
        "io.trino.tpch",
        JAVA,
        "-XX:+UseParallelGC",
        "-cp",
        OWN_CLASS_PATH,
        TpchPeer.class.getName(),
        scale);
  }

  static Contender sparkSql(Workload workload, String format) throws IOException {
    return sparkSql(
        "INSERT OVERWRITE DIRECTORY 'out' USING " + format + " " + workload.query(".spark.sql"));
  }

  /** In its default heap of 1 GB. The keys are only about Zipf, and the rows keep no order. */
  static Contender sparkSqlJoin(MappingFile file) throws IOException {
    return sparkSql(
        Workload.resource("join.spark.sql")
            .replace("{file}", file.path().toString())
            .replace("{keys}", Integer.toString(file.keys())));
  }

  /**
   * The table sales in that format, partitioned by its day with no shuffle, which its rows do not
   * need.
   */
  static Contender sparkSqlTable(Workload workload, String format) throws IOException {
    String table =
        format.equals("delta")
            ? "sales USING delta"
            : "lake.sales USING iceberg TBLPROPERTIES ('write.distribution-mode' = 'none', 'write.spark.fanout.enabled' = 'false', 'write.parquet.compression-codec' = 'snappy')";
    return Contender.of(
        "Spark SQL, " + format,
        spark("spark-sql"),
        "--driver-class-path",
        CHECKOUT.resolve("target/peers/tables/*"),
        Stream.of(
                "catalogImplementation=in-memory",
                "session.timeZone=UTC",
                "extensions=io.delta.sql.DeltaSparkSessionExtension",
                "catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "catalog.lake=org.apache.iceberg.spark.SparkCatalog",
                "catalog.lake.type=hadoop",
                "catalog.lake.warehouse=out")
            .flatMap(setting -> Stream.of("--conf", "spark.sql." + setting))
            .toList(),
        "-e",
        "CREATE TABLE " + table + " PARTITIONED BY (day) AS " + workload.query(".spark.sql"));
  }

  static Contender producerPerformance(String... arguments) {
    return Contender.of(
        "ProducerPerformance",
        JAVA,
        "-Xmx512m",
        "-cp",
        CHECKOUT.resolve("target/peers/kafka/*"),
        "org.apache.kafka.tools.ProducerPerformance",
        List.of(arguments));
  }

  /** A program of this module. */
  static Contender java(String name, Class<?> main, Object... arguments) {
    return Contender.of(name, JAVA, "-cp", OWN_CLASS_PATH, main.getName(), List.of(arguments));
  }

  private static Contender sparkSql(String statements) {
    return Contender.of(
        "Spark SQL",
        spark("spark-sql"),
        "--conf",
        "spark.sql.catalogImplementation=in-memory",
        "--driver-class-path",
        CHECKOUT.resolve("target/peers/spark/*"),
        "-e",
        statements);
  }

  /** {@code source} is one of {@link EmbeddingJob}'s, or the spec file of a {@link Shape}. */
  static Contender embedding(String source, String runner) {
    String engine = runner.replace("Runner", "").toLowerCase(Locale.ROOT);

    return Contender.of(
        (source.endsWith(".yaml") ? EmbeddingJob.ROWMILL : source) + ", " + runner,
        JAVA,
        "-Xmx1g",
        "-XX:+UseParallelGC",
        "@" + CHECKOUT.resolve("src/launcher/engines.options"),
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
        "-cp",
        System.getProperty(engine + ".class.path") + File.pathSeparator + OWN_CLASS_PATH,
        EmbeddingJob.class.getName(),
        source,
        "{rows}",
        runner);
  }

  private static List<String> spark(String program) {
    String home = requireNonNull(System.getenv("SPARK_HOME"), "SPARK_HOME is not set");
    return List.of(
        "env",
        "SPARK_LOCAL_IP=127.0.0.1",
        "JAVA_HOME="
            + System.getenv().getOrDefault("CLUSTER_JDK_HOME", System.getProperty("java.home")),
        home + "/bin/" + program,
        "--master",
        "local[" + CORES + "]",
        "--conf",
        "spark.ui.enabled=false");
  }

  private static List<String> arguments(Workload workload) {
    return Stream.concat(
            Stream.of("-e", Long.toString(Workload.SEED), "-r", workload.rowsPrefix() + "{rows}"),
            workload.columns().stream())
        .toList();
  }
}
