package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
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

  /** Beside the codec's own program, with a process for each core, on the same text ready made. */
  void codecs() throws IOException, InterruptedException {
    for (String codec : List.of("zstd", "gzip")) {
      long rows = codec.equals("zstd") ? 50_000_000 : 10_000_000;
      Workload workload = new Workload("uniform", rows, Workload.UNIFORM.colspecs());
      Path text = inputs.resolve(codec);
      Contenders.launcher(
              "",
              workload,
              "",
              "-m",
              "" + Contenders.CORES,
              "--file-size=1TB",
              "-f",
              text.toString())
          .run(rows, scratch);
      List<List<String>> alone =
          IntStream.range(0, Contenders.CORES)
              .mapToObj(
                  core ->
                      List.of(
                          "sh",
                          "-c",
                          (codec.equals("zstd") ? "zstd -3 --single-thread" : "gzip -6")
                              + " <\"$0\" >"
                              + core,
                          text.resolve("part-%05d".formatted(core)).toString()))
              .toList();
      race(
          workload,
          codec + " text",
          List.of(new Contender(codec + " alone", alone)),
          "--compression=" + codec);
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
    List<Contender> contenders = new ArrayList<>();
    contenders.add(
        Contenders.launcher(
            "Rowmill, DirectRunner",
            workload,
            "",
            Stream.concat(Stream.of(flags), Stream.of("--runner=DirectRunner", "-f", "out"))
                .toArray(String[]::new)));
    if (workload.rowsPrefix().isEmpty()) {
      contenders.add(
          Contenders.launcher(
              "Rowmill, one stream",
              workload,
              "",
              Stream.concat(Stream.of(flags), Stream.of("-f", "out")).toArray(String[]::new)));
    }
    contenders.addAll(peers);
    new Race(workload.name() + ", " + title, workload.rows(), rounds, contenders)
        .run(scratch, false);
  }
}
