package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Ordinary fact tables from specs, as folders with no runner, beside DuckDB.
 *
 * @param cells picks among the races by their titles, such as "orders, CSV"
 */
record FactRaces(Path scratch, int rounds, Pattern cells) {
  private static final List<String> TABLES =
      List.of("orders", "trips", "clicks", "claims", "readings");

  private record Output(String name, String duckDbOptions, String flags) {}

  private static final List<Output> OUTPUTS =
      List.of(
          new Output("snappy Parquet", "FORMAT parquet, COMPRESSION snappy", "--format=parquet"),
          new Output(
              "zstd Parquet",
              "FORMAT parquet, COMPRESSION zstd",
              "--format=parquet --compression=zstd"),
          new Output("CSV", "FORMAT csv", "--format=csv"),
          new Output("JSON Lines", "FORMAT json", "--format=jsonl"));

  void large() throws IOException, InterruptedException {
    for (String table : TABLES) {
      race(Workload.facts(table, 30_000_000), UnaryOperator.identity());
    }
    race(Workload.bank(), UnaryOperator.identity());
  }

  void dependent() throws IOException, InterruptedException {
    for (Workload workload : Workload.dependent()) {
      race(workload, "-Xmx256m", UnaryOperator.identity());
    }
  }

  /** In so short a job, a user waits for DuckDB's start too. */
  void small() throws IOException, InterruptedException {
    for (String table : TABLES) {
      race(Workload.facts(table, 1_000_000), Contender::withStart);
    }
    race(new Workload("bank", 1_000_000, Workload.bank().colspecs()), Contender::withStart);
  }

  private void race(Workload workload, UnaryOperator<Contender> peer)
      throws IOException, InterruptedException {
    race(workload, "", peer);
  }

  private void race(Workload workload, String javaOptions, UnaryOperator<Contender> peer)
      throws IOException, InterruptedException {
    for (Output output : OUTPUTS) {
      String title = workload.name() + ", " + output.name;
      if (cells.matcher(title).find()) {
        List<Contender> contenders = new ArrayList<>();
        contenders.add(
            Contenders.launcher(
                "Rowmill", workload, javaOptions, (output.flags + " -f out").split(" ")));
        Contenders.duckDbs(workload, output.duckDbOptions).stream()
            .map(peer)
            .forEach(contenders::add);
        new Race(title, workload.rows(), rounds, contenders).run(scratch, false);
      }
    }
  }
}
