package dev.rowmill.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A fact table of a year in a heap of 1 GB: in partitions, in an order, as a table, and on S3. */
record LakehouseRaces(Path scratch, int rounds) {
  private static final Workload SALES = Workload.facts("sales", 30_000_000);
  private static final String BY_DAY = " --partition-by=day";

  void partitions() throws IOException, InterruptedException {
    String query = SALES.query(".sql");
    race("a sorted day", List.of(rowmill("parquet"), rowmill("parquet" + BY_DAY)));
    race(
        "an unsorted day",
        rowmill("parquet --partition-by=due"),
        Contenders.duckDbs(
            DuckDbOrderPeer.class, query, "{rows}", "FORMAT parquet, PARTITION_BY (due)"));
    race(
        "an order",
        rowmill("parquet --order-by=shipped"),
        Contenders.duckDbs(
            DuckDbOrderPeer.class, query + " ORDER BY shipped", "{rows}", "FORMAT parquet"));
  }

  void tables() throws IOException, InterruptedException {
    race(
        "tables",
        List.of(
            rowmill("parquet" + BY_DAY),
            rowmill("iceberg" + BY_DAY),
            rowmill("delta" + BY_DAY),
            Contenders.sparkSqlTable(SALES, "iceberg"),
            Contenders.sparkSqlTable(SALES, "delta")));
  }

  void s3() throws IOException, InterruptedException {
    String bucket = requireNonNull(System.getenv("BUCKET"), "BUCKET is not set");
    Path ready = Files.createTempDirectory(requireNonNull(scratch.getParent()), "ready");
    rowmill("parquet" + BY_DAY).run(SALES.rows(), ready);
    race(
        "S3",
        List.of(
            Contenders.java("the SDK, ready files", UploadPeer.class, ready, bucket),
            rowmill("parquet" + BY_DAY),
            rowmill("parquet" + BY_DAY + " --overwrite", "s3://" + bucket + "/sales")));
  }

  private static Contender rowmill(String flags) {
    return rowmill(flags, "out");
  }

  private static Contender rowmill(String flags, String output) {
    return Contenders.launcher(
        "Rowmill, " + flags + " to " + output,
        SALES,
        "-Xmx1g",
        ("--table=sales --format=" + flags + " -f " + output).split(" "));
  }

  private void race(String title, Contender own, List<Contender> peers)
      throws IOException, InterruptedException {
    race(title, Stream.concat(Stream.of(own), peers.stream()).toList());
  }

  private void race(String title, List<Contender> contenders)
      throws IOException, InterruptedException {
    new Race(title, SALES.rows(), rounds, contenders).run(scratch, false);
  }
}
