package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The races of formats and codecs. */
record FormatRaces(Path inputs, Path scratch, int rounds) {
  /** As many rows are enough to compare the sizes of files. */
  private static final long SIZED_ROWS = 10_000_000;

  /** Also has DuckDB write Rowmill's own rows again, for the size of its files. */
  void parquet() throws IOException, InterruptedException {
    for (Workload workload : List.of(Workload.UNIFORM, Workload.SKEWED, Workload.bank())) {
      for (String codec : List.of("snappy", "zstd")) {
        String options = "FORMAT parquet, COMPRESSION " + codec;
        race(
            workload,
            codec + " Parquet",
            Contenders.duckDbs(workload, options),
            "--format=parquet",
            "--compression=" + codec);
        String file = inputs.resolve("rows." + codec + ".parquet").toString();
        List<String> flags =
            new ArrayList<>(
                workload.rowsPrefix().isEmpty() ? List.of() : List.of("--table=movement"));
        flags.addAll(List.of("--overwrite", "-f", file));
        Contenders.launcher("", workload, "", flags.toArray(String[]::new))
            .run(SIZED_ROWS, scratch);
        String sameRows =
            "SELECT * EXCLUDE (file_row_number) FROM read_parquet('"
                + file
                + "', file_row_number = true) WHERE file_row_number >= {from} AND file_row_number < {to}";
        for (Contender duckDb : Contenders.duckDbs(sameRows, options)) {
          System.out.printf(
              Locale.ROOT,
              "%nRowmill's file has %.2f times the size that %s gives the same rows.%n",
              (double) Files.size(Path.of(file)) / duckDb.run(SIZED_ROWS, scratch).bytes(),
              duckDb.name());
          Race.empty(scratch);
        }
      }
    }
  }

  void jsonLines() throws IOException, InterruptedException {
    for (Workload workload : List.of(Workload.UNIFORM, Workload.SKEWED, Workload.bank())) {
      race(
          new Workload(workload.name(), 50_000_000, workload.colspecs()),
          "JSON Lines",
          Contenders.duckDbs(workload, "FORMAT json"),
          "--format=jsonl");
    }
  }

  /** Each codec's default level beside that of its own program. */
  void codecs() throws IOException, InterruptedException {
    for (Workload workload : List.of(Workload.UNIFORM, Workload.facts("orders", SIZED_ROWS))) {
      for (String codec : List.of("zstd", "gzip")) {
        String level = codec.equals("zstd") ? "3" : "6";
        List<Contender> contenders =
            List.of(
                folder("default level", workload, "--compression=" + codec),
                folder(
                    "level " + level,
                    workload,
                    "--compression=" + codec,
                    "--compression-level=" + level));
        new Race(workload.name() + ", " + codec + " text", SIZED_ROWS, rounds, contenders)
            .run(scratch, false);
      }
    }
  }

  void arrow() throws IOException, InterruptedException {
    for (Workload workload : List.of(Workload.UNIFORM, Workload.facts("orders", 30_000_000))) {
      race(
          workload,
          "Arrow",
          List.of(folder("plain Parquet", workload, "--format=parquet", "--compression=none")),
          "--format=arrow");
    }
  }

  void avro() throws IOException, InterruptedException {
    race(
        Workload.UNIFORM,
        "snappy Avro",
        List.of(Contenders.sparkSql(Workload.UNIFORM, "avro")),
        "--format=avro");
  }

  private void race(Workload workload, String title, List<Contender> peers, String... flags)
      throws IOException, InterruptedException {
    List<Contender> contenders = new ArrayList<>(List.of(folder("Rowmill", workload, flags)));
    contenders.addAll(peers);
    new Race(workload.name() + ", " + title, workload.rows(), rounds, contenders)
        .run(scratch, false);
  }

  private static Contender folder(String name, Workload workload, String... flags) {
    return Contenders.launcher(
        name,
        workload,
        "",
        Stream.concat(Stream.of(flags), Stream.of("-m", "" + Contenders.CORES, "-f", "out"))
            .toArray(String[]::new));
  }
}
