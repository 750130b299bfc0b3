package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The races of stats, verify, preview and explain. */
record ReportRaces(Path inputs, Path scratch, int rounds) {
  private static final Path SPECS = Contenders.CHECKOUT.resolve("pipelines");

  void run() throws IOException, InterruptedException {
    stats();
    verify();
    List<Contender> quick = new ArrayList<>(List.of(Contenders.rowmill("--version", "--version")));
    try (Stream<Path> files = Files.walk(SPECS, 2)) {
      for (Path spec : files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList()) {
        Stream.of("preview", "explain")
            .forEach(command ->
                quick.add(Contenders.rowmill(command + " " + spec.getFileName(), command, spec)));
      }
    }
    new Race("before generating", 0, rounds, quick).run(scratch, false);
  }

  private void stats() throws IOException, InterruptedException {
    Path bank = SPECS.resolve("bank/bank.yaml");
    Contender parquet =
        Contenders.rowmill("writing Parquet", bank, "--format=parquet", "-f", "bank");
    parquet.run(0, inputs);
    List<Contender> contenders =
        new ArrayList<>(List.of(Contenders.rowmill("stats", "stats", bank), parquet));
    contenders.addAll(Contenders.duckDbs(DuckDbStatsPeer.class, inputs.resolve("bank").toString()));
    new Race("bank", Workload.bank().rows(), rounds, contenders).run(scratch, false);
  }

  private void verify() throws IOException, InterruptedException {
    Contenders.folder("DirectRunner", Workload.UNIFORM, "").run(Workload.UNIFORM.rows(), inputs);
    Path folder = inputs.resolve("out");
    Contender read =
        Contender.of(
            "a plain read",
            "bash",
            "-c",
            "printf '%s\\0' \"$0\"/part-* | xargs -0 -P "
                + Contenders.CORES
                + " -I % dd if=% of=/dev/null bs=256K",
            folder);
    new Race(
            "uniform",
            Workload.UNIFORM.rows(),
            rounds,
            List.of(Contenders.rowmill("verify", "verify", folder), read))
        .run(scratch, false);
  }
}
