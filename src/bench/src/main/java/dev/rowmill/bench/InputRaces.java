package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The races that read files: joins to mapping files, and appending. */
final class InputRaces {
  private static final String SMALL_HEAP = "-Xmx1g";
  private static final int KEYS = 20_000_000;
  private static final long ROWS = 10_000_000;
  private static final List<String> SPILLING_RUNNERS = List.of("FlinkRunner", "SparkRunner");

  private final Path inputs;
  private final Path scratch;
  private final int rounds;

  InputRaces(Path inputs, Path scratch, int rounds) {
    this.inputs = inputs;
    this.scratch = scratch;
    this.rounds = rounds;
  }

  /** Beside Spark SQL, with and without skew, and at a tenth of the size. */
  void join() throws IOException, InterruptedException {
    MappingFile large = MappingFile.write(inputs.resolve("large"), KEYS);
    MappingFile small = MappingFile.write(inputs.resolve("small"), KEYS / 10);
    List<Contender> contenders = new ArrayList<>(joins("Zipf", ROWS, "z", List.of(large)));
    contenders.addAll(joins("uniform", ROWS, "u", List.of(large)));
    contenders.add(Contenders.sparkSqlJoin(large));
    new Race("a 2 GB mapping", ROWS, rounds, contenders).run(scratch, false);
    new Race("a 200 MB mapping", ROWS / 10, rounds, joins("Zipf", ROWS / 10, "z", List.of(small)))
        .run(scratch, false);
    for (String distribution : List.of("z", "u")) {
      Workload workload = new Workload(distribution, ROWS, large.colspec(distribution));
      String log =
          Contenders.launcher(
                  "",
                  workload,
                  SMALL_HEAP,
                  "--runner=FlinkRunner",
                  "-f",
                  "out",
                  "--overwrite",
                  "--verbose")
              .run(ROWS, scratch)
              .log();
      System.out.printf(
          Locale.ROOT,
          "%n%s: %.1f bytes shuffled for each row%n",
          distribution,
          Double.parseDouble(log.replaceAll("(?s).*shuffledBytes=(\\d+).*", "$1")) / ROWS);
    }
  }

  void fiveJoins() throws IOException, InterruptedException {
    List<MappingFile> files = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      files.add(MappingFile.write(inputs.resolve("mapping-" + i), KEYS));
    }
    new Race("five 2 GB mappings", ROWS, 1, joins("Zipf", ROWS, "z", files)).run(scratch, false);
  }

  /** Against generating the same bytes, as a folder and as one stream. */
  void append() throws IOException, InterruptedException {
    long rows = 40_000_000;
    Workload uniform = Workload.UNIFORM;
    String input = inputs.resolve("uniform").toString();
    Contenders.launcher("", uniform, "", "-f", input).run(rows, scratch);
    for (Workload added : List.of(uniform, new Workload("one int", rows, "i:1:1000:u:0"))) {
      Workload all = new Workload("", rows, uniform.colspecs() + " " + added.colspecs());
      List<Contender> contenders =
          List.of(
              Contenders.folder("DirectRunner", all, ""),
              Contenders.appending("appended, DirectRunner", input, added, "--runner=DirectRunner"),
              Contenders.launcher("Rowmill, one stream", all, "", "-f", "out"),
              Contenders.appending("appended, one stream", input, added));
      new Race("uniform, then " + added.name(), rows, rounds, contenders).run(scratch, false);
    }
  }

  private static List<Contender> joins(
      String name, long rows, String distribution, List<MappingFile> files) {
    Workload workload =
        new Workload(
            name,
            rows,
            files.stream()
                .map(file -> file.colspec(distribution))
                .collect(Collectors.joining(" ")));
    return SPILLING_RUNNERS.stream()
        .map(runner ->
            Contenders.launcher(
                    "Rowmill, " + runner + ", " + name,
                    workload,
                    SMALL_HEAP,
                    "--runner=" + runner,
                    "-f",
                    "out")
                .checkedBy(
                    directory -> MappingFile.check(directory.resolve("out"), workload, files)))
        .toList();
  }
}
