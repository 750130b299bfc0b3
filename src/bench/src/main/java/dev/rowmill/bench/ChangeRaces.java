package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Batches of changes and the table after some, against its base, in a small heap. */
record ChangeRaces(Path scratch, int rounds) {
  private static final Workload ACCOUNTS = Workload.facts("accounts", 100_000_000);

  void run() throws IOException, InterruptedException {
    for (String format : List.of("csv", "parquet")) {
      race(format, "accounts", "--as-of=0", "--batch=1", "--as-of=30");
    }
    race("csv", "quiet", "--batch=1", "--batch=1000");
  }

  private void race(String format, String table, String... views)
      throws IOException, InterruptedException {
    new Race(
            table + " as " + format,
            ACCOUNTS.rows(),
            rounds,
            Stream.of(views)
                .map(view ->
                    Contenders.rowmill(
                            view,
                            ACCOUNTS.colspecs(),
                            "--table=" + table,
                            view,
                            "--format=" + format,
                            "-f",
                            "out")
                        .under("256 MB", "env", "JAVA_OPTS=-Xmx256m"))
                .toList())
        .run(scratch, false);
  }
}
