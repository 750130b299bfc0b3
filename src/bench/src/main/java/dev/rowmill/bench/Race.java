package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Contenders that take turns at one job, writing to one scratch folder. */
record Race(String title, long rows, int rounds, List<Contender> contenders) {
  private static final long START_UP_ROWS = 10;

  /** Prints a Markdown table of median times, and how each compares with the first contender. */
  void run(Path scratch, boolean lessStartUp) throws IOException, InterruptedException {
    double[][] whole = new double[contenders.size()][rounds];
    double[][] startUp = new double[contenders.size()][rounds];
    long[] bytes = new long[contenders.size()];
    // Unmeasured, since memory that the machine has handed back is slow to get again.
    for (Contender contender : rounds > 1 ? contenders : List.<Contender>of()) {
      time(contender, rows, scratch);
    }
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < contenders.size(); i++) {
        startUp[i][round] =
            lessStartUp ? time(contenders.get(i), START_UP_ROWS, scratch).seconds() : 0;
        Contender.Run run = time(contenders.get(i), rows, scratch);
        whole[i][round] = run.seconds();
        bytes[i] = run.bytes();
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%n| %s, %,d rows | MB | seconds | range | against the first |%s%n|---|--:|--:|--:|--:|%s%n",
        title,
        rows,
        lessStartUp ? " once started | against the first |" : "",
        lessStartUp ? "--:|--:|" : "");
    for (int i = 0; i < contenders.size(); i++) {
      double seconds = median(whole[i]);
      System.out.printf(
          Locale.ROOT,
          "| %s | %,d | %.2f | %.2f-%.2f | %.2f |",
          contenders.get(i).name(),
          bytes[i] / 1_000_000,
          seconds,
          whole[i][0],
          whole[i][rounds - 1],
          seconds / median(whole[0]));
      if (lessStartUp) {
        double started = seconds - median(startUp[i]);
        System.out.printf(
            Locale.ROOT,
            " %.2f | %.2f |",
            started,
            started / (median(whole[0]) - median(startUp[0])));
      }
      System.out.println();
    }
  }

  private static double median(double[] sortedInPlace) {
    Arrays.sort(sortedInPlace);
    return sortedInPlace[sortedInPlace.length / 2];
  }

  private static Contender.Run time(Contender contender, long rows, Path scratch)
      throws IOException, InterruptedException {
    try {
      return contender.run(rows, scratch);
    } finally {
      empty(scratch);
    }
  }

  static void empty(Path scratch) throws IOException {
    try (Stream<Path> paths = Files.walk(scratch)) {
      for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
