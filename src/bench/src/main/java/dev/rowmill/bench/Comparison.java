package dev.rowmill.bench;

import static java.util.Objects.requireNonNull;

import dev.rowmill.spec.Quantities;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the races that its arguments name, or all of them. src/bench/run starts it. */
public final class Comparison {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final String DIRECT = "--runner=DirectRunner";

  private final Path checkout = Path.of(requireNonNull(System.getProperty("checkout")));
  private final Path scratch;

  private Comparison(Path scratch) {
    this.scratch = scratch;
  }

  public static void main(String[] names) throws IOException, InterruptedException {
    Path scratch =
        Files.createTempDirectory(
            Path.of(System.getProperty("scratch", "/dev/shm")), "rowmill-bench");
    try {
      Map<String, Race> races = new Comparison(scratch).races();
      if (!races.keySet().containsAll(List.of(names))) {
        throw new IllegalArgumentException("the races are " + races.keySet());
      }
      for (String name : names.length == 0 ? races.keySet() : List.of(names)) {
        requireNonNull(races.get(name)).run(scratch);
      }
    } finally {
      Files.delete(scratch);
    }
  }

  private Map<String, Race> races() throws IOException {
    Map<String, Race> races = new LinkedHashMap<>();
    for (Workload workload : List.of(Workload.UNIFORM, Workload.SKEWED)) {
      races.put(workload.name(), throughput(workload, duckDbs(workload)));
    }
    for (Workload workload : List.of(Workload.PAGE_VIEWS, Workload.WIDEROW)) {
      races.put(workload.name(), throughput(workload, List.of()));
    }
    races.put("start-up", startUp());
    races.put("memory", memory());
    return races;
  }

  private Race throughput(Workload workload, List<Contender> peers) {
    List<Contender> contenders = new ArrayList<>();
    contenders.add(rowmill("Rowmill, DirectRunner", workload, "-f", scratch + "/out", DIRECT));
    contenders.add(rowmill("Rowmill, one stream", workload, "-f", scratch + "/out"));
    contenders.add(plainWrite(workload.estimatedBytes()));
    contenders.addAll(peers);
    return new Race(workload.name(), workload.rows(), ROUNDS, contenders);
  }

  private Race startUp() {
    Workload ten = new Workload("start-up", 10, Workload.UNIFORM.colspecs());
    return new Race(
        ten.name(),
        ten.rows(),
        7 * ROUNDS,
        List.of(
            new Contender("a bare picocli program", java(List.of(), BarePicocli.class, "-r", "10")),
            rowmill("Rowmill, standard output", ten),
            rowmill("Rowmill, DirectRunner", ten, "-f", scratch + "/out", DIRECT)));
  }

  private Race memory() {
    Workload billion =
        new Workload(
            "a billion distinct strings in -Xmx256m", 1_000_000_000, "s:10:1000000000:u:0");
    return new Race(
        billion.name(),
        billion.rows(),
        1,
        List.of(
            rowmill("Rowmill, DirectRunner", billion, "-f", scratch + "/out", DIRECT)
                .withJavaOptions("-Xmx256m"),
            rowmill("Rowmill, one stream", billion, "-f", scratch + "/out")
                .withJavaOptions("-Xmx256m")));
  }

  private Contender rowmill(String name, Workload workload, String... flags) {
    List<String> command =
        new ArrayList<>(List.of(checkout + "/bin/rowmill", "-e", "42", "-r", "" + workload.rows()));
    command.addAll(List.of(flags));
    command.addAll(workload.columns());
    return new Contender(name, command);
  }

  private Contender plainWrite(long bytes) {
    return new Contender(
        "plain write of " + Quantities.formatBytes((double) bytes),
        IntStream.range(0, CORES)
            .mapToObj(
                core ->
                    List.of(
                        "dd",
                        "if=/dev/zero",
                        "of=" + scratch + "/" + core,
                        "bs=256K",
                        "count=" + bytes / CORES,
                        "iflag=count_bytes"))
            .toList(),
        Map.of());
  }

  /**
   * Releases of DuckDB differ in which workload they are best at, so each one fetched takes part.
   */
  private List<Contender> duckDbs(Workload workload) throws IOException {
    String query = workload.query(".sql");
    try (Stream<Path> jars = Files.list(checkout.resolve("target/peers/duckdb"))) {
      return jars.sorted()
          .map(
              jar ->
                  new Contender(
                      jar.getFileName()
                          .toString()
                          .replaceAll("duckdb_jdbc-(.*)\\.\\d+\\.jar", "DuckDB $1"),
                      java(
                          List.of(jar.toString()),
                          DuckDbPeer.class,
                          query,
                          "" + workload.rows(),
                          scratch.toString())))
          .toList();
    }
  }

  private static List<String> java(List<String> libraries, Class<?> main, String... arguments) {
    List<String> classPath = new ArrayList<>(libraries);
    classPath.add(System.getProperty("java.class.path"));
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                String.join(File.pathSeparator, classPath),
                main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }
}
