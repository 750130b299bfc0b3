package dev.rowmill.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An endless table: live to a pipe, as a backfill, into Kafka, and in a pipeline. */
record StreamRaces(Path scratch, int rounds) {
  static final String SPEC = Workload.facts("events", 0).colspecs();
  private static final String START = "--start=2024-06-01";

  void live(int seconds, List<Long> rates) throws IOException, InterruptedException {
    System.out.printf(
        "%n| rows a second | worst second, %% off | delay in ms: median, 99th percentile | %% of a core | MB resident: after a tenth, at the end |%n|--:|--:|--:|--:|--:|%n");
    for (long rate : rates) {
      System.out.println(new PipeReader(rate, seconds).measure());
    }
  }

  void backfill() throws IOException, InterruptedException {
    for (String format : List.of("csv", "parquet")) {
      new Race(
              format,
              30_000_000,
              rounds,
              List.of(
                  Contenders.rowmill(
                      "finite", SPEC, "--table=finite", "--format=" + format, "-f", "out"),
                  Contenders.rowmill(
                      "backfill",
                      SPEC,
                      "--table=events",
                      START,
                      "--duration=10min",
                      "--format=" + format,
                      "-f",
                      "out")))
          .run(scratch, false);
    }
  }

  /** The broker at BROKER must make topics by itself. */
  void kafka() throws IOException, InterruptedException {
    String broker = requireNonNull(System.getenv("BROKER"), "BROKER is not set");
    Path ready = Files.createTempDirectory(requireNonNull(scratch.getParent()), "ready");
    Contenders.rowmill(
            "ready records", SPEC, "--table=events", START, "--range=5M:5010K", "-f", "rows.jsonl")
        .run(0, ready);
    new Race(
            "Kafka",
            10_000_000,
            rounds,
            List.of(
                Contenders.producerPerformance(
                    "--topic=ready",
                    "--num-records={rows}",
                    "--payload-file=" + ready.resolve("rows.jsonl"),
                    "--throughput=-1",
                    "--bootstrap-server=" + broker,
                    "--command-property",
                    "batch.size=262144",
                    "linger.ms=10"),
                Contenders.rowmill(
                    "Rowmill",
                    SPEC,
                    "--table=events",
                    START,
                    "--range=0:{rows}",
                    "-f",
                    "kafka://" + broker)))
        .run(scratch, false);
  }

  void unbounded() throws IOException, InterruptedException {
    new Race(
            "skewed, streaming",
            10_000_000,
            rounds,
            Stream.of(EmbeddingJob.UNBOUNDED, EmbeddingJob.BY_HAND_STREAMING)
                .map(source -> Contenders.embedding(source, "FlinkRunner"))
                .toList())
        .run(scratch, true);
  }
}
