package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the races that its arguments name, or all of them. src/bench/run starts it. */
public final class Comparison {
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final List<String> ALL =
      List.of(
          "facts",
          "small-facts",
          "dependent",
          "uniform",
          "skewed",
          "page_views",
          "widerow",
          "start-up",
          "memory",
          "engines",
          "spark-sql",
          "embedding",
          "join",
          "five-joins",
          "append",
          "specs",
          "sweep",
          "interfaces",
          "mixes",
          "scaling",
          "retail",
          "parquet",
          "jsonl",
          "codecs",
          "avro",
          "arrow",
          "reports",
          "partitions",
          "live",
          "backfill",
          "unbounded");

  private final Path scratch;

  private final InputRaces withInputs;
  private final FormatRaces formats;
  private final ReportRaces reports;
  private final ShapeRaces shapes;

  private Comparison(Path root) throws IOException {
    scratch = Files.createDirectory(root.resolve("work"));
    Path inputs = Files.createDirectory(root.resolve("inputs"));
    withInputs = new InputRaces(inputs, scratch, ROUNDS);
    formats = new FormatRaces(inputs, scratch, ROUNDS);
    shapes = new ShapeRaces(inputs, scratch, ROUNDS);
    reports = new ReportRaces(inputs, scratch, ROUNDS);
  }

  public static void main(String[] names) throws IOException, InterruptedException, SQLException {
    Path scratch =
        Files.createTempDirectory(
            Path.of(System.getProperty("scratch", "/dev/shm")), "rowmill-bench");
    try {
      for (String name : names.length == 0 ? ALL : List.of(names)) {
        new Comparison(scratch).run(name);
        Race.empty(scratch);
      }
    } finally {
      Race.empty(scratch);
      Files.delete(scratch);
    }
  }

  private void run(String name) throws IOException, InterruptedException, SQLException {
    switch (name) {
      case "facts" -> new FactRaces(scratch, ROUNDS, cells()).large();
      case "small-facts" -> new FactRaces(scratch, ROUNDS, cells()).small();
      case "dependent" -> new FactRaces(scratch, ROUNDS, cells()).dependent();
      case "uniform" ->
          throughput(Workload.UNIFORM, Contenders.duckDbs(Workload.UNIFORM, DuckDbPeer.PIG_TEXT));
      case "skewed" ->
          throughput(Workload.SKEWED, Contenders.duckDbs(Workload.SKEWED, DuckDbPeer.PIG_TEXT));
      case "page_views" -> throughput(Workload.PAGE_VIEWS, List.of());
      case "widerow" -> throughput(Workload.WIDEROW, List.of());
      case "start-up" -> startUp();
      case "memory" -> memory();
      case "engines" ->
          onceStarted(
              Workload.UNIFORM,
              Contenders.RUNNERS.stream()
                  .map(runner -> Contenders.folder(runner, Workload.UNIFORM, ""))
                  .toList());
      case "spark-sql" ->
          onceStarted(
              Workload.UNIFORM,
              List.of(
                  Contenders.sparkSubmit(Workload.UNIFORM), Contenders.sparkSql(Workload.UNIFORM)));
      case "embedding" -> embedding();
      case "join" -> withInputs.join();
      case "five-joins" -> withInputs.fiveJoins();
      case "append" -> withInputs.append();
      case "specs" -> new SpecRaces(scratch, ROUNDS).specs();
      case "sweep" -> Sweep.print(cells(), scratch);
      case "interfaces" -> shapes.interfaces();
      case "mixes" -> shapes.mixes(Long.parseLong(System.getenv().getOrDefault("SEED", "1")));
      case "scaling" -> scaling();

      case "retail" -> new SpecRaces(scratch, ROUNDS).retail();
      case "parquet" -> formats.parquet();
      case "jsonl" -> formats.jsonLines();
      case "codecs" -> formats.codecs();
      case "avro" -> formats.avro();
      case "arrow" -> formats.arrow();
      case "reports" -> reports.run();
      case "partitions" -> new LakehouseRaces(scratch, ROUNDS).partitions();
      case "tables" -> new LakehouseRaces(scratch, ROUNDS).tables();
      case "s3" -> new LakehouseRaces(scratch, ROUNDS).s3();
      case "live" ->
          new StreamRaces(scratch, ROUNDS)
              .live(20, List.of(1L, 1000L, 50_000L, 1_000_000L, 2_000_000L));
      case "long-live" -> new StreamRaces(scratch, ROUNDS).live(600, List.of(50_000L));
      case "changes" -> new ChangeRaces(scratch, ROUNDS).run();
      case "backfill" -> new StreamRaces(scratch, ROUNDS).backfill();
      case "unbounded" -> new StreamRaces(scratch, ROUNDS).unbounded();
      case "kafka" -> new StreamRaces(scratch, ROUNDS).kafka();
      default ->
          throw new IllegalArgumentException(
              "the races are " + ALL + ", long-live, kafka, tables and s3");
    }
  }

  private static Pattern cells() {
    return Pattern.compile(System.getenv().getOrDefault("CELLS", ""));
  }

  private void throughput(Workload workload, List<Contender> peers)
      throws IOException, InterruptedException {
    List<Contender> contenders = new ArrayList<>(folderAndStream(workload, ""));
    contenders.add(Contenders.plainWrite(workload.estimatedBytes()));
    contenders.addAll(peers);
    new Race(workload.name(), workload.rows(), ROUNDS, contenders).run(scratch, false);
  }

  private void startUp() throws IOException, InterruptedException {
    List<Contender> contenders =
        List.of(
            Contenders.barePicocli(),
            Contenders.launcher("Rowmill, standard output", Workload.UNIFORM, ""),
            Contenders.folder("DirectRunner", Workload.UNIFORM, ""));
    new Race("uniform", 10, 7 * ROUNDS, contenders).run(scratch, false);
    new Race("uniform", 1_000_000, 7 * ROUNDS, folderAndStream(Workload.UNIFORM, ""))
        .run(scratch, false);
  }

  private void memory() throws IOException, InterruptedException {
    Workload strings = new Workload("s:10:1B:u:0 with -Xmx256m", 1_000_000_000, "s:10:1B:u:0");
    new Race(strings.name(), strings.rows(), 1, folderAndStream(strings, "-Xmx256m"))
        .run(scratch, false);
  }

  /** One core against all, and a tenth of the rows against all of them, in one small heap. */
  private void scaling() throws IOException, InterruptedException {
    List<Contender> allCores = folderAndStream(Workload.UNIFORM, "-Xmx128m");
    onceStarted(
        Workload.UNIFORM,
        allCores.stream()
            .flatMap(all -> Stream.of(all, all.under("one core", "taskset", "-c", "0")))
            .toList());
    new Race("uniform", Workload.UNIFORM.rows() / 10, ROUNDS, allCores).run(scratch, true);
  }

  private void onceStarted(Workload workload, List<Contender> contenders)
      throws IOException, InterruptedException {
    new Race(workload.name(), workload.rows(), ROUNDS, contenders).run(scratch, true);
  }

  private void embedding() throws IOException, InterruptedException {
    for (String runner : Contenders.RUNNERS) {
      List<Contender> contenders =
          List.of(
              Contenders.embedding(EmbeddingJob.ROWMILL, runner),
              Contenders.embedding(EmbeddingJob.BY_HAND, runner));
      new Race("skewed", runner.equals("DirectRunner") ? 1_000_000 : 10_000_000, ROUNDS, contenders)
          .run(scratch, true);
    }
    List<Contender> streaming =
        Contenders.RUNNERS.stream()
            .map(runner -> Contenders.embedding(EmbeddingJob.ROWMILL, runner))
            .toList();
    new Race("skewed", 100_000_000, 1, streaming).run(scratch, false);
  }

  private static List<Contender> folderAndStream(Workload workload, String javaOptions) {
    return List.of(
        Contenders.launcher(
            "Rowmill, no runner", workload, javaOptions, "-m", "" + Contenders.CORES, "-f", "out"),
        Contenders.folder("DirectRunner", workload, javaOptions),
        Contenders.launcher("Rowmill, one stream", workload, javaOptions, "-f", "out"));
  }
}
